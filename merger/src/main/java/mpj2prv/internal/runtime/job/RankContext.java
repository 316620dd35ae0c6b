package mpj2prv.internal.runtime.job;

import java.util.function.Consumer;
import mpj2prv.internal.runtime.bytes.Packer;
import mpj2prv.internal.runtime.bytes.Unpacker;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.diagnostics.Progress;
import mpj2prv.internal.runtime.diagnostics.Terminal;
import mpj2prv.internal.runtime.options.Resources;
import mpj2prv.internal.runtime.os.Machine;
import mpj2prv.internal.runtime.ranks.Ranks;
import mpj2prv.internal.runtime.store.BlockStore;
import mpj2prv.internal.runtime.threads.Budget;
import mpj2prv.internal.runtime.threads.Workers;

/** What one rank works with: its peers, its threads and its memory. */
public record RankContext(
        Terminal terminal,
        Ranks ranks,
        Workers workers,
        Budget budget,
        BlockStore store,
        Progress progress,
        Stages stages) {
    /** Sets the rank up for the work, and clears it away afterwards. All ranks call this together. */
    public static void run(Resources resources, Terminal terminal, Ranks ranks, Consumer<RankContext> work) {
        run(budget(resources, terminal, ranks), terminal, ranks, work);
    }

    /** Does work on this rank alone, with threads and a store of its own. */
    public void runAlone(Consumer<RankContext> work) {
        run(budget, terminal, new Ranks(), work);
    }

    /** For work of this rank alone on what it holds already. */
    public RankContext withoutPeers() {
        return new RankContext(terminal, new Ranks(), workers, budget, store, progress, stages);
    }

    private static void run(Budget budget, Terminal terminal, Ranks ranks, Consumer<RankContext> work) {
        Progress progress = new Progress(terminal, ranks.isRoot());
        try (Workers workers = new Workers(budget.threads());
                BlockStore store = new BlockStore(budget.storeBytes(), Resources.spillFolder(terminal))) {
            ranks.excludeWaitingFrom(workers.cpu());
            work.accept(new RankContext(
                    terminal, ranks, workers, budget, store, progress, new Stages(ranks, workers.cpu(), progress)));
        } finally {
            progress.clear();
        }
    }

    private static Budget budget(Resources resources, Terminal terminal, Ranks ranks) {
        String host = host(terminal);
        long process = ranks.size() == 1 ? 0 : ProcessHandle.current().pid();
        int onHost = 0;
        int inJvm = 0;
        for (Unpacker in = ranks.allGather(new Packer().putString(host).putLong(process)); in.hasMore(); ) {
            boolean sameHost = in.getString().equals(host);
            boolean sameProcess = in.getLong() == process;
            onHost += sameHost ? 1 : 0;
            inJvm += sameHost && sameProcess ? 1 : 0;
        }
        Budget budget = resources.budget(terminal, onHost, inJvm);
        if (ranks.isRoot()) {
            resources.whyFewerThreads(terminal, onHost, inJvm, budget).ifPresent(terminal::say);
        }
        return budget;
    }

    private static String host(Terminal terminal) {
        return terminal.variable("SLURMD_NODENAME").orElse(Machine.name());
    }

    /** All ranks call this together. */
    public boolean isOnOneHost() {
        String first = ranks.share(() -> host(terminal));
        return ranks.max(first.equals(host(terminal)) ? 0 : 1) == 0;
    }

    /**
     * The least memory and the most threads of any rank, for sizes that all must choose alike. All call this together.
     */
    public Budget agreeOnBudget() {
        return new Budget(-ranks.max(-budget.bytes()), (int) ranks.max(budget.threads()));
    }

    /** Adds to a failure which rank met it, where that may matter: ranks on other nodes can see other files. */
    public Failure locate(Failure failure) {
        return ranks.isRoot()
                ? failure
                : new Failure("rank " + ranks.rank() + " on " + Machine.name() + ": " + failure.getMessage()
                        + " (every rank needs the inputs and the output folder at the same path)");
    }

    /** For {@code -v}: has rank 0 say how much each rank has read. All ranks call this together. */
    public void reportReading(long bytes) {
        long[] all = ranks.allGather(bytes);
        for (int rank = 0; rank < all.length && ranks.isRoot(); rank++) {
            terminal.err().println("rank " + rank + ": read " + all[rank] + " bytes");
        }
    }
}
