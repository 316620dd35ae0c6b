package mpj2prv.internal.merge;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import mpj2prv.internal.formats.paraver.PcfReader;
import mpj2prv.internal.merge.edit.ClockRepair;
import mpj2prv.internal.merge.edit.FinalPass;
import mpj2prv.internal.merge.edit.Span;
import mpj2prv.internal.merge.match.Halves;
import mpj2prv.internal.merge.match.Matching;
import mpj2prv.internal.merge.models.Models;
import mpj2prv.internal.merge.models.mpi.CircularStart;
import mpj2prv.internal.merge.options.MergeOptions;
import mpj2prv.internal.merge.plan.Application;
import mpj2prv.internal.merge.plan.MergeJob;
import mpj2prv.internal.merge.plan.Plan;
import mpj2prv.internal.merge.symbols.Modules;
import mpj2prv.internal.merge.translate.Catalog;
import mpj2prv.internal.merge.translate.CounterTypes;
import mpj2prv.internal.merge.translate.Translation;
import mpj2prv.internal.merge.unify.Unification;
import mpj2prv.internal.runtime.base.Anomaly;
import mpj2prv.internal.runtime.base.ByteText;
import mpj2prv.internal.runtime.base.Machine;
import mpj2prv.internal.runtime.base.Tally;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.options.Resources;
import mpj2prv.internal.trace.Definitions;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.MergedTrace;
import mpj2prv.internal.trace.segments.RankSegments;
import mpj2prv.internal.trace.segments.SegmentsByTask;
import mpj2prv.internal.trace.segments.StoredTrace;

/** One rank's part of merging a run into a trace on the ranks. Every rank runs the same steps, whatever their number. */
public final class Merge {

    /** About how many bytes of records make one byte of a run. */
    private static final int INPUT_PER_RUN_BYTE = 4;

    final MergeJob job;
    final Tally tally = new Tally();
    final Timings timings;
    final Plan plan;
    ClockRepair repair = ClockRepair.NONE;
    Unification unified;
    long readBytes;

    private Merge(MergeOptions options, RankContext context) {
        job = new MergeJob(options, context);
        timings = new Timings(job);
        timings.begin("plan");
        Models.prepare();
        plan = Plan.agreeOn(job, tally);
    }

    /** All ranks call this together. */
    static Merge plan(MergeOptions options, RankContext context) {
        return new Merge(options, context);
    }

    /** Merges the run for a command that reads it in place. All ranks call this together. */
    public static MergedTrace read(
            MergeOptions options, UnaryOperator<String> decoding, boolean warns, RankContext context) {
        Merge merge = plan(options, context);
        MergedTrace trace = merge.toTrace(Span.ALL, "", decoding);
        Summary summary = Summary.gather(merge.job, merge.tally, merge.timings, merge.repair);
        if (context.ranks().isRoot() && warns) {
            summary.printWarnings();
        }
        return trace;
    }

    /** Only rank 0's {@code extraLabels} count. All ranks call this together. */
    MergedTrace toTrace(Span limit, String extraLabels, UnaryOperator<String> decoding) {
        StoredTrace stored = run(limit);
        // Users' own labels come in the form of a .pcf, so all labels are gathered in that form.
        String text = job.ranks()
                .broadcast(out -> out.putString(unified.labels(new Tally()) + extraLabels))
                .getString();
        if (job.ranks().isRoot()) {
            text.lines()
                    .filter(line -> !ByteText.isUtf8(line))
                    .forEach(line ->
                            tally.count(Anomaly.UNDECODABLE_LABEL, "\u201C" + ByteText.decode(line) + "\u201D"));
        }
        PcfReader labels = new PcfReader();
        labels.readText(text, decoding);
        Definitions definitions = new Definitions(
                stored.header(), labels.labels(), unified.rowNames().mapped(decoding), Models.roles());
        boolean[] kept = job.options().cut.tasks.chooseTasks(plan.tasks().size());
        return new SegmentsByTask(job.context(), stored, definitions, plan.slices(), kept, readBytes);
    }

    static Translation translation(MergeJob job, Plan plan, Tally tally) {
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

    /** The stages after planning. A cut keeps no time outside {@code limit}. All ranks call this together. */
    StoredTrace run(Span limit) {
        warnOfSpillFolder();
        Translation translation = translation(job, plan, tally);
        if (job.options().repairClocks) {
            timings.begin("repair");
            repair = ClockRepair.of(translation);
        }
        timings.begin("translate");

        RankSegments segments = new RankSegments(
                job.context(),
                plan.slices(),
                plan::lanesOf,
                Plan.bytesOf(plan.tasks()) / INPUT_PER_RUN_BYTE,
                translation.typeSlots());
        FinalPass pass = new FinalPass(
                translation,
                segments,
                repair.clocks(),
                Span.of(translation, repair.clocks()).within(limit));
        Halves halves = new Halves(job, plan);
        translation.run(pass, halves, tally);
        readBytes = pass.findings().readBytes();

        timings.begin("match");
        // Where a task was only skimmed, its partners' last halves lack their other half, and that is no fault.
        boolean skimmed = job.ranks().max(pass.findings().isSkimmed() ? 1 : 0) > 0;
        Tally ofMatching = new Tally();
        Matching.run(job, plan, halves, pass::newMessageOutput, ofMatching);
        if (skimmed) {
            ofMatching.forget(Anomaly.UNMATCHED_SEND);
            ofMatching.forget(Anomaly.UNMATCHED_RECEIVE);
        }
        tally.addAll(ofMatching);
        timings.begin("unify");
        long endTime = pass.endTime();
        unified = Unification.agreeOn(translation, pass.findings(), segments.usedTypes(), tally);
        Header header = Header.unpack(
                job.ranks().broadcast(out -> unified.header(endTime).pack(out)));
        return new StoredTrace(header, segments, plan.places(), unified.ids());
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
