package mpj2prv.internal.merge.translate;

import java.util.function.Supplier;
import mpj2prv.internal.merge.plan.Plan;
import mpj2prv.internal.runtime.ranks.Ranks;
import mpj2prv.internal.trace.segments.TaskOutput;

/** One translation of a run: where its results go, and from when they are not wanted. */
public final class Pass {
    private final RankDefinitions findings;
    private final Plan plan;
    private final Supplier<TaskOutput> outputs;
    private final long endOfCut;

    /**
     * @param outputs is asked once for each worker, and for each further lane that the worker's tasks have
     * @param endOfCut the states, events and messages from this time on may be left out
     */
    public Pass(Ranks ranks, Plan plan, Supplier<TaskOutput> outputs, long endOfCut) {
        findings = new RankDefinitions(ranks);
        this.plan = plan;
        this.outputs = outputs;
        this.endOfCut = endOfCut;
    }

    public RankDefinitions findings() {
        return findings;
    }

    TaskOutput newOutput() {
        return outputs.get();
    }

    /** Whether messages between these tasks are wanted. */
    boolean pairs(int sender, int receiver) {
        return plan.pairs(sender, receiver);
    }

    long endOfCut() {
        return endOfCut;
    }
}
