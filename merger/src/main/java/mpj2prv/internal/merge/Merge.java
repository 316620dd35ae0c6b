package mpj2prv.internal.merge;

import java.nio.file.Files;
import java.nio.file.Path;
import mpj2prv.internal.base.Ending;
import mpj2prv.internal.base.Failure;
import mpj2prv.internal.base.Machine;
import mpj2prv.internal.base.Tally;
import mpj2prv.internal.base.Terminal;
import mpj2prv.internal.edit.ClockRepair;
import mpj2prv.internal.edit.FinalPass;
import mpj2prv.internal.edit.Span;
import mpj2prv.internal.match.Halves;
import mpj2prv.internal.match.Matching;
import mpj2prv.internal.models.Models;
import mpj2prv.internal.options.MergeOptions;
import mpj2prv.internal.options.Resources;
import mpj2prv.internal.plan.Job;
import mpj2prv.internal.plan.Part;
import mpj2prv.internal.plan.Plan;
import mpj2prv.internal.ranks.Ranks;
import mpj2prv.internal.runs.RankRuns;
import mpj2prv.internal.translate.Translation;
import mpj2prv.internal.unify.Unification;
import mpj2prv.internal.write.SharedFile;
import mpj2prv.internal.write.Writing;

/** One rank's part of a merge. Every rank runs the same steps, whatever their number. */
public final class Merge {
    // About how long the JIT compiler works on each stage's inner loops.
    private static final long TRANSLATE_WARM_UP_MS = 150;
    private static final long MATCH_WARM_UP_MS = 50;
    private static final long WRITE_WARM_UP_MS = 100;

    private final Job job;
    private final Ranks ranks;
    private final MergeOptions options;
    private final Ending ending;
    private final Tally tally = new Tally();
    private final Timings timings;
    private ClockRepair repair = ClockRepair.NONE;

    private Merge(Job job, Ending ending) {
        this.job = job;
        this.ending = ending;
        ranks = job.ranks();
        options = job.options();
        timings = new Timings(job);
    }

    /** If this throws, the caller must abort {@code ending}. */
    public static void run(MergeOptions options, Terminal terminal, Ranks ranks, Ending ending) {
        Jobs.run(options, terminal, ranks, job -> new Merge(job, ending).run());
    }

    private void run() {
        timings.begin("plan");
        Models.prepare();
        Plan plan = new Plan(job, tally);
        if (options.dump) {
            job.progress().clear();
            Dump.print(job, plan);
            return;
        }
        Output output = new Output(job, plan, ending);
        warnOfSpillFolder(plan);
        try (SharedFile file = output.open()) {
            fill(Jobs.translation(job, plan, tally), output, file);
            timings.begin("publish");
            if (!options.keepInputs) {
                file.forceToDisk();
            }
            timings.noteVolumes(Plan.bytesOf(plan.ownTasks()), file.writtenBytes());
        }
        // This is also how rank 0 learns that every rank has closed the file without an error.
        Summary summary = new Summary(job, tally, timings, repair);
        if (ranks.isRoot()) {
            Path trace = output.publish();
            summary.print();
            summary.writeStatistics();
            output.removeInputsIfAsked(summary.tally());
            job.terminal().out().println("mpi2prv: Congratulations! " + trace + " has been generated.");
        }
    }

    private void fill(Translation translation, Output output, SharedFile file) {
        Plan plan = translation.plan();
        if (options.repairClocks) {
            timings.begin("repair");
            repair = ClockRepair.of(translation);
        }
        timings.begin("translate");
        leaveCoreToCompiler(TRANSLATE_WARM_UP_MS);
        RankRuns runs = new RankRuns(job, plan, translation.typeSlots());
        FinalPass pass = new FinalPass(translation, runs, repair.clocks(), Span.of(translation, repair.clocks()));
        Halves halves = new Halves(job, plan);
        translation.run(pass, halves, tally);

        timings.begin("match");
        leaveCoreToCompiler(MATCH_WARM_UP_MS);
        Matching.run(job, plan, halves, pass::newMessageOutput, tally);

        timings.begin("unify");
        long endTime = pass.endTime();
        Unification unified = new Unification(translation, pass.findings(), runs.usedTypes(), tally);
        String header = ranks.isRoot() ? output.describe(unified, endTime, tally) : "";

        timings.begin("write");
        leaveCoreToCompiler(WRITE_WARM_UP_MS);
        if (new Writing(job, plan, runs, unified.ids(), endTime, output.isCompressed()).run(header, file) == 0) {
            throw new Failure(
                    options.cut.isPartial()
                            ? "the cut holds no records, and Paraver cannot open an empty trace; widen it"
                            : plan.inventory().threads().get(0).path(Part.RECORDS)
                                    + " and the other inputs hold no records; check that the run was traced");
        }
    }

    /** Whether a merge spills shows only as it goes, so an unusable folder is no reason to refuse one. */
    private void warnOfSpillFolder(Plan plan) {
        Path folder = Resources.spillFolder(job.terminal());
        boolean maySpill = Plan.bytesOf(plan.ownTasks()) > job.budget().storeBytes();
        if (maySpill && !(Files.isDirectory(folder) && Files.isWritable(folder))) {
            job.terminal()
                    .say("warning: " + folder + " on " + Machine.name() + " is no writable folder, so this merge fails"
                            + " if it must spill; set MPI2PRV_TMP_DIR, or raise -maxmem");
        }
    }

    /** Until a stage's loops are compiled, a thread on the last free core gains less than it delays the compiler. */
    private void leaveCoreToCompiler(long milliseconds) {
        if (job.workers().count() >= Runtime.getRuntime().availableProcessors()) {
            job.workers().standOneDown(milliseconds);
        }
    }
}
