package mpj2prv.internal.merge;

import java.util.List;
import java.util.function.Consumer;
import mpj2prv.internal.base.Budget;
import mpj2prv.internal.base.Machine;
import mpj2prv.internal.base.Packer;
import mpj2prv.internal.base.Progress;
import mpj2prv.internal.base.Tally;
import mpj2prv.internal.base.Terminal;
import mpj2prv.internal.base.Unpacker;
import mpj2prv.internal.base.Workers;
import mpj2prv.internal.models.Models;
import mpj2prv.internal.models.mpi.CircularStart;
import mpj2prv.internal.options.MergeOptions;
import mpj2prv.internal.options.Resources;
import mpj2prv.internal.plan.Application;
import mpj2prv.internal.plan.Job;
import mpj2prv.internal.plan.Plan;
import mpj2prv.internal.ranks.Ranks;
import mpj2prv.internal.store.BlockStore;
import mpj2prv.internal.symbols.Modules;
import mpj2prv.internal.translate.Catalog;
import mpj2prv.internal.translate.CounterTypes;
import mpj2prv.internal.translate.Translation;

/** Sets a rank up for work. */
final class Jobs {
    private Jobs() {}

    /** All ranks call this together. */
    static void run(MergeOptions options, Terminal terminal, Ranks ranks, Consumer<Job> work) {
        Budget budget = budget(options, terminal, ranks);
        Progress progress = new Progress(terminal, ranks.isRoot());
        try (Workers workers = new Workers(budget.threads());
                BlockStore store = new BlockStore(budget.storeBytes(), Resources.spillFolder(terminal))) {
            work.accept(new Job(options, terminal, ranks, workers, budget, store, progress));
        } finally {
            progress.clear();
        }
    }

    private static Budget budget(MergeOptions options, Terminal terminal, Ranks ranks) {
        String host = terminal.variable("SLURMD_NODENAME").orElse(Machine.name());
        long process = ranks.size() == 1 ? 0 : ProcessHandle.current().pid();
        int onHost = 0;
        int inJvm = 0;
        for (Unpacker in = ranks.allGather(new Packer().putString(host).putLong(process)); in.hasMore(); ) {
            boolean sameHost = in.getString().equals(host);
            boolean sameProcess = in.getLong() == process;
            onHost += sameHost ? 1 : 0;
            inJvm += sameHost && sameProcess ? 1 : 0;
        }
        Budget budget = options.resources.budget(terminal, onHost, inJvm);
        if (ranks.isRoot()) {
            options.resources.whyFewerThreads(terminal, onHost, inJvm, budget).ifPresent(terminal::say);
        }
        return budget;
    }

    static Translation translation(Job job, Plan plan, Tally tally) {
        Catalog catalog = Models.catalog();
        List<Application> applications = plan.inventory().applications();
        return new Translation(
                job,
                plan,
                catalog,
                new CounterTypes(applications),
                new Modules(job.options().input, applications),
                CircularStart.find(job, plan, catalog, tally));
    }
}
