package mpj2prv.internal.merge;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;
import mpj2prv.internal.formats.output.Format;
import mpj2prv.internal.formats.output.OutputName;
import mpj2prv.internal.formats.paraver.ParsedTrace;
import mpj2prv.internal.formats.paraver.TraceFile;
import mpj2prv.internal.formats.paraver.write.ParaverOutput;
import mpj2prv.internal.formats.paraver.write.TaskLines;
import mpj2prv.internal.merge.edit.ClockRepair;
import mpj2prv.internal.merge.edit.EditedTrace;
import mpj2prv.internal.merge.edit.Span;
import mpj2prv.internal.merge.models.Models;
import mpj2prv.internal.merge.options.MergeOptions;
import mpj2prv.internal.merge.plan.MergeJob;
import mpj2prv.internal.merge.plan.Part;
import mpj2prv.internal.merge.plan.Plan;
import mpj2prv.internal.merge.plan.Task;
import mpj2prv.internal.merge.symbols.Modules;
import mpj2prv.internal.runtime.base.Anomaly;
import mpj2prv.internal.runtime.base.ByteText;
import mpj2prv.internal.runtime.base.Ending;
import mpj2prv.internal.runtime.base.Failure;
import mpj2prv.internal.runtime.base.Tally;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.trace.Renumbering;
import mpj2prv.internal.trace.segments.StoredTrace;

/** The main command: writes a Paraver trace, from a run or from another trace. */
public final class ToParaver {

    private static final String EMPTY_CUT = Delivery.EMPTY_CUT + ", and Paraver cannot open an empty trace; widen it";

    private final MergeOptions options;
    private final RankContext context;
    private final Ending ending;
    private final Supplier<Span> limit;

    /** It keeps no time outside {@code limit}, which it asks for once the output is checked. If its work throws, the caller must abort {@code ending}. */
    public ToParaver(MergeOptions options, Supplier<Span> limit, RankContext context, Ending ending) {
        this.limit = limit;
        this.options = options;
        this.context = context;
        this.ending = ending;
    }

    /** All ranks call this together. */
    public void merge() {
        Merge merge = Merge.plan(options, context);
        Plan plan = merge.plan;
        if (options.dump) {
            context.progress().clear();
            Dump.print(merge.job, plan);
            return;
        }
        Delivery delivery = new Delivery(options, context, ending, () -> nameOf(plan));
        try (ParaverOutput output = new ParaverOutput(context, delivery.staged, !options.keepInputs)) {
            StoredTrace trace = merge.run(limit.get());
            output.describe(
                    trace.header(),
                    () -> merge.unified.labels(merge.tally) + delivery.extraLabels(),
                    merge.unified.rowNames(),
                    merge.tally);
            merge.timings.begin("write");

            if (!output.write(trace, options.gzipLevel)) {
                throw new Failure(
                        options.cut.isPartial()
                                ? EMPTY_CUT
                                : plan.inventory().threads().get(0).path(Part.RECORDS)
                                        + " and the other inputs hold no records; check that the run was traced");
            }
            merge.timings.begin("publish");
            merge.timings.noteVolumes(merge.readBytes, output.writtenBytes());
        }
        Summary summary = Summary.gather(merge.job, merge.tally, merge.timings, merge.repair);
        delivery.publish(summary, !options.keepInputs, published -> {
            Optional<String> objection = InputRemoval.objection(options, plan.inventory(), summary.tally(), published);
            if (objection.isEmpty()) {
                InputRemoval.remove(plan.inventory(), context.terminal());
            }
            return objection;
        });
    }

    /** Cuts, filters, repairs, sorts or compresses a trace. All ranks call this together. */
    public void rewrite(Path input) {
        MergeJob job = new MergeJob(options, context);
        Timings timings = new Timings(job);
        Tally tally = new Tally();
        timings.begin("plan");
        TraceFile file = TraceFile.openUndecoded(input, Models.roles());
        ParsedTrace source = new ParsedTrace(file, context);
        ClockRepair repair = ClockRepair.NONE;
        Delivery delivery = new Delivery(options, context, ending, () -> OutputName.of(options.output.orElseThrow()));
        try (ParaverOutput output = new ParaverOutput(context, delivery.staged, false)) {
            if (options.repairClocks) {
                timings.begin("repair");
                repair = ClockRepair.of(source, context);
            }
            timings.begin("parse");
            EditedTrace edited = EditedTrace.of(source, options.cut, limit.get(), repair.clocks(), context.ranks());
            TaskLines lines = TaskLines.collect(context, edited);
            Renumbering numbers = edited.renumbering(context.ranks());
            tally.add(
                    options.repairClocks ? Anomaly.CONTRADICTORY_MESSAGE : Anomaly.BACKWARD_MESSAGE,
                    edited.backwardMessages());
            tally.add(Anomaly.DROPPED_LINE, source.skippedLines());
            StoredTrace trace = lines.format(numbers);
            output.describe(trace.header(), () -> labelsOf(file) + delivery.extraLabels(), numbers.rowNames(), tally);
            timings.begin("write");
            if (!output.write(trace, options.gzipLevel)) {
                throw new Failure(options.cut.isPartial() ? EMPTY_CUT : input + " holds no records");
            }
            timings.begin("publish");
            timings.noteVolumes(source.readBytes(), output.writtenBytes());
        }
        delivery.publish(
                Summary.gather(job, tally, timings, repair),
                false,
                published -> Optional.of("they are a trace, not a run"));
    }

    /** Without {@code -o}, the trace is named after the program. */
    private OutputName nameOf(Plan plan) {
        if (options.output.isPresent()) {
            return OutputName.of(options.output.get());
        }
        Task first = plan.tasks().get(0);
        String program = ByteText.toFileName(first.symbols(0, new Tally()).executable());
        String name = Modules.baseName(program.isEmpty() ? first.application().program() : program);
        OutputName usual = new OutputName(name.isEmpty() ? "EXTRAE_Paraver_Trace" : name, Format.PARAVER);
        if (options.cut.isPartial() && options.overwrite && usual.isTaken()) {
            throw Failure.usage(usual.trace()
                    + ": a cut would replace this trace, which may be the whole run's; name the cut with -o");
        }
        return usual;
    }

    private static String labelsOf(TraceFile input) {
        Path file = input.beside(".pcf");
        try {
            return Files.exists(file) ? Files.readString(file, ByteText.CHARSET) : "";
        } catch (IOException e) {
            throw Failure.reading(file, e);
        }
    }
}
