package mpj2prv.internal.analysis.replay;

import mpj2prv.internal.analysis.activity.Activity;
import mpj2prv.internal.analysis.activity.Scope;
import mpj2prv.internal.analysis.activity.ThreadLog;
import mpj2prv.internal.analysis.activity.Traffic;
import mpj2prv.internal.runtime.job.ChainExchange;
import mpj2prv.internal.runtime.store.BlockStore;

/** The scripts of all threads. */
public final class Scripts {
    private final Activity activity;
    private final Script[] byThread;

    public Scripts(Activity activity) {
        this.activity = activity;
        byThread = new Script[activity.scope.header.threads()];
    }

    Script of(int thread) {
        if (byThread[thread] == null) {
            BlockStore store = activity.context.store();
            byThread[thread] = new Script(
                    store.newChain(BlockStore.Lifetime.UNTIL_MATCHED),
                    store.newChain(BlockStore.Lifetime.UNTIL_MATCHED));
        }
        return byThread[thread];
    }

    /** Uses up the log's messages. Those within the task that prove to be MPI's are added to the traffic. */
    public void write(ThreadLog log, Scope repeating, Traffic withinTasks) {
        new ScriptWriter(log, activity, repeating, withinTasks, of(log.thread)).write();
    }

    /** Moves all scripts to rank 0. All ranks call this together. */
    public void gather() {
        ChainExchange.collect(
                activity.context.ranks(),
                index -> index % 2 == 0 ? of(index / 2).calls() : of(index / 2).links(),
                rank -> rank == 0 ? 0 : 2 * byThread.length);
    }
}
