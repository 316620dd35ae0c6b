package mpj2prv.internal.plan;

import mpj2prv.internal.base.Budget;
import mpj2prv.internal.base.Failure;
import mpj2prv.internal.base.Machine;
import mpj2prv.internal.base.Progress;
import mpj2prv.internal.base.Terminal;
import mpj2prv.internal.base.Workers;
import mpj2prv.internal.options.MergeOptions;
import mpj2prv.internal.ranks.Ranks;
import mpj2prv.internal.store.BlockStore;

/** What one rank works with in every stage. */
public record Job(
        MergeOptions options,
        Terminal terminal,
        Ranks ranks,
        Workers workers,
        Budget budget,
        BlockStore store,
        Progress progress) {
    /** Adds to a failure which rank met it, where that may matter: ranks on other nodes can see other files. */
    public Failure locate(Failure failure) {
        return ranks.isRoot()
                ? failure
                : new Failure("rank " + ranks.rank() + " on " + Machine.name() + ": " + failure.getMessage()
                        + " (every rank needs the inputs and the output folder at the same path)");
    }
}
