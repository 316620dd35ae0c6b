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

    /** Called once for each worker, and for each further lane that the worker's tasks have. */
    public abstract TaskOutput newOutput();

    /** Whether messages between these tasks are wanted. */
    public abstract boolean pairs(int sender, int receiver);

    /** Into how many lanes the task's threads are divided. Each lane has an output of its own. */
    public int lanesOf(Task task) {
        return 1;
    }

    /** Whether more is wanted of the task than its labels and the time of its end. */
    public boolean reads(Task task) {
        return true;
    }

    /** The states, events and messages from this time on are not wanted. */
    public long endOfCut() {
        return Long.MAX_VALUE;
    }

    public TimeMap timeMap(Task task) {
        return TimeMap.IDENTITY;
    }
}
