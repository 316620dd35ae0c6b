package mpj2prv.internal.merge.plan;

import mpj2prv.internal.merge.options.MergeOptions;
import mpj2prv.internal.runtime.diagnostics.Progress;
import mpj2prv.internal.runtime.diagnostics.Terminal;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.ranks.Ranks;
import mpj2prv.internal.runtime.store.BlockStore;
import mpj2prv.internal.runtime.threads.Budget;
import mpj2prv.internal.runtime.threads.Workers;

/** One rank's merge: what was asked for, and what the rank works with. */
public record MergeJob(MergeOptions options, RankContext context) {
    public Terminal terminal() {
        return context.terminal();
    }

    public Ranks ranks() {
        return context.ranks();
    }

    public Workers workers() {
        return context.workers();
    }

    public Budget budget() {
        return context.budget();
    }

    public BlockStore store() {
        return context.store();
    }

    public Progress progress() {
        return context.progress();
    }
}
