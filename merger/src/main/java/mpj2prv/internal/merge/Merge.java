package mpj2prv.internal.merge;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;
import mpj2prv.internal.merge.match.Halves;
import mpj2prv.internal.merge.match.Matching;
import mpj2prv.internal.merge.models.Models;
import mpj2prv.internal.merge.models.mpi.CircularStart;
import mpj2prv.internal.merge.plan.Application;
import mpj2prv.internal.merge.plan.MergeJob;
import mpj2prv.internal.merge.plan.Plan;
import mpj2prv.internal.merge.symbols.Modules;
import mpj2prv.internal.merge.translate.Catalog;
import mpj2prv.internal.merge.translate.CounterTypes;
import mpj2prv.internal.merge.translate.RankDefinitions;
import mpj2prv.internal.merge.translate.Translation;
import mpj2prv.internal.merge.unify.Unification;
import mpj2prv.internal.runtime.bytes.ByteText;
import mpj2prv.internal.runtime.diagnostics.Anomaly;
import mpj2prv.internal.runtime.diagnostics.Tally;
import mpj2prv.internal.runtime.options.Resources;
import mpj2prv.internal.runtime.os.Machine;
import mpj2prv.internal.trace.CutOptions;
import mpj2prv.internal.trace.Definitions;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.RowNames;
import mpj2prv.internal.trace.segments.BackwardMessages;
import mpj2prv.internal.trace.segments.MessageSegments;
import mpj2prv.internal.trace.segments.RankSegments;
import mpj2prv.internal.trace.segments.TaskOutput;
import mpj2prv.internal.trace.segments.TaskSegments;
import mpj2prv.internal.trace.segments.Trace;

/** One rank's part of merging a run into a stored trace. Every rank runs the same steps, whatever their number. */
public final class Merge {
    /** About how many bytes of records make one byte of a run. */
    private static final int INPUT_PER_RUN_BYTE = 4;

    private final MergeJob job;
    private final Tally tally;
    private final Plan plan;
    private final long endOfCut;
    private final boolean keepsAllCounters;
    private Unification unified;
    private long readBytes;

    /** Finds the run's files and plans their reading. Anomalies go into {@code tally}. All ranks call this together. */
    public Merge(MergeJob job, boolean keepsAllCounters, Tally tally) {
        this.keepsAllCounters = keepsAllCounters;
        this.job = job;
        this.tally = tally;
        plan = Plan.agreeOn(job, tally);
        CutOptions cut = job.options().cut;
        endOfCut = cut.percentage == 0 ? cut.to : Math.min(cut.to, Percentile.timeOf(job, plan, cut.percentage));
    }

    public Plan plan() {
        return plan;
    }

    /** That of {@code -to} or {@code -stop-at-percentage}. */
    public long endOfCut() {
        return endOfCut;
    }

    static Translation translation(MergeJob job, Plan plan, boolean keepsAllCounters, Tally tally) {
        Catalog catalog = Models.catalog();
        List<Application> applications = plan.inventory().applications();
        return new Translation(
                job,
                plan,
                catalog,
                new CounterTypes(applications, keepsAllCounters),
                new Modules(job.options().input, applications),
                CircularStart.find(job, plan, catalog, tally),
                new RankDefinitions(job.ranks()));
    }

    /**
     * The stages after planning. All ranks call this together.
     *
     * @param stages hears of each as it begins
     * @param describer adds the labels, which {@link #labels} gives by then, to the header and the row names
     */
    public Trace run(Consumer<String> stages, BiFunction<Header, RowNames, Definitions> describer) {
        warnOfSpillFolder();
        Translation translation = translation(job, plan, keepsAllCounters, tally);

        stages.accept("translate");
        RankSegments segments = new RankSegments(
                job.context(),
                plan.slices(),
                plan::lanesOf,
                Plan.bytesOf(plan.tasks()) / INPUT_PER_RUN_BYTE,
                translation.typeSlots());
        RankDefinitions findings = translation.findings();
        long end = job.options().mergesOnlyTheCut() ? endOfCut : CutOptions.NO_END;
        Halves halves = new Halves(job, plan);
        long begin = job.options().mergesOnlyTheCut() ? job.options().cut.from : 0;
        Supplier<TaskOutput> whole = () -> new TaskSegments(job.context(), segments);
        translation.run(
                begin == 0 ? whole : () -> new CutLeadIn(whole.get(), begin, Models.roles()), end, halves, tally);
        readBytes = findings.readBytes();

        stages.accept("match");
        // Where a task was only skimmed, its partners' last halves lack their other half, and that is no fault.
        boolean skimmed = job.ranks().max(findings.isSkimmed() ? 1 : 0) > 0;
        Tally ofMatching = new Tally();
        BackwardMessages backward =
                Matching.run(job, plan, halves, () -> new MessageSegments(job.context(), segments), ofMatching);
        if (skimmed) {
            ofMatching.forget(Anomaly.UNMATCHED_SEND);
            ofMatching.forget(Anomaly.UNMATCHED_RECEIVE);
        }
        tally.addAll(ofMatching);

        stages.accept("unify");
        long endTime = job.ranks().max(findings.endTime());
        unified = Unification.agreeOn(translation, segments.usedTypes(), tally);
        Header header = job.ranks().share(() -> unified.header(endTime));
        BitSet eachTask = new BitSet();
        eachTask.set(0, header.tasks());
        return new Trace(
                job.context(),
                describer.apply(header, unified.rowNames()),
                plan.slices(),
                eachTask,
                segments,
                plan.places(),
                unified.ids(),
                backward);
    }

    /**
     * On rank 0: the text of the {@code .pcf}, as {@link ByteText}. What Paraver will not show is counted in {@code
     * unshown}.
     */
    public String labels(Tally unshown) {
        return unified.labels(unshown);
    }

    public long readBytes() {
        return readBytes;
    }

    /** Whether a merge spills shows only as it goes, so an unusable folder is no reason to refuse one. */
    private void warnOfSpillFolder() {
        Path folder = Resources.spillFolder(job.terminal());
        boolean maySpill = Plan.bytesOf(plan.ownTasks()) > job.budget().storeBytes();
        if (maySpill && !(Files.isDirectory(folder) && Files.isWritable(folder))) {
            job.terminal()
                    .say("warning: " + folder + " on " + Machine.name() + " is no writable folder, so this merge fails"
                            + " if it must spill; set MPI2PRV_TMP_DIR, or raise -maxmem");
        }
    }
}
