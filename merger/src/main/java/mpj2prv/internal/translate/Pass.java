package mpj2prv.internal.translate;

import mpj2prv.internal.plan.Task;
import mpj2prv.internal.ranks.Ranks;
import mpj2prv.internal.runs.TaskOutput;

/** One translation of the whole run: where its results go, and how they are bent on the way. */
public abstract class Pass {
    private final Findings findings;

    protected Pass(Ranks ranks) {
        findings = new Findings(ranks);
    }

    public final Findings findings() {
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
