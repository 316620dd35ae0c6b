package mpj2prv.internal.merge.translate;

import mpj2prv.internal.merge.plan.Task;
import mpj2prv.internal.runtime.ranks.Ranks;
import mpj2prv.internal.trace.segments.TaskOutput;

/** One translation of the whole run: where its results go, and how they are bent on the way. */
public abstract class Pass {
    private final RankDefinitions findings;

    protected Pass(Ranks ranks) {
        findings = new RankDefinitions(ranks);
    }

    public final RankDefinitions findings() {
        return findings;
    }

    /** Called once for each worker. */
    public abstract TaskOutput newOutput();

    /** Whether messages between these tasks are wanted. */
    public abstract boolean pairs(int sender, int receiver);

    public TimeMap timeMap(Task task) {
        return TimeMap.IDENTITY;
    }
}
