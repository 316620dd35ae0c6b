package mpj2prv.internal.merge;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import mpj2prv.internal.formats.paraver.ParsedTrace;
import mpj2prv.internal.formats.paraver.TraceFile;
import mpj2prv.internal.formats.paraver.write.OutputName;
import mpj2prv.internal.formats.paraver.write.ParaverOutput;
import mpj2prv.internal.formats.paraver.write.Staging;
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
import mpj2prv.internal.runtime.base.TextLines;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.trace.CutOptions;
import mpj2prv.internal.trace.MergedTrace;
import mpj2prv.internal.trace.Renumbering;
import mpj2prv.internal.trace.segments.StoredTrace;

/** The main command: writes a Paraver trace, from a run or from another trace. */
public final class ToParaver {

    private static final String EMPTY_CUT =
            "the cut holds no records, and Paraver cannot open an empty trace; widen it";

    private final MergeOptions options;
    private final RankContext context;
    private final Ending ending;
    private final Span limit;
    private final StringBuilder extraLabels = new StringBuilder();

    /** It keeps no time outside {@code limit}. If its work throws, the caller must abort {@code ending}. */
    public ToParaver(MergeOptions options, Span limit, RankContext context, Ending ending) {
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
        ParaverOutput output =
                ParaverOutput.open(context, ending, () -> nameOf(plan), options.overwrite, !options.keepInputs);
        try (output) {
            prepare(output, plan.inventory().runFiles().stream().map(Path::of).toList());
            StoredTrace trace = merge.run(limit);
            output.describe(
                    trace.header(),
                    () -> merge.unified.labels(merge.tally) + extraLabels,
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
        publish(output, summary, published -> {
            if (!options.keepInputs) {
                InputRemoval.objection(options, plan.inventory(), summary.tally(), published)
                        .ifPresentOrElse(
                                this::keepInputs, () -> InputRemoval.remove(plan.inventory(), context.terminal()));
            }
        });
    }

    /** Cuts, filters, repairs, sorts or compresses a trace. All ranks call this together. */
    public void rewrite(Path input) {
        MergeJob job = new MergeJob(options, context);
        Timings timings = new Timings(job);
        Tally tally = new Tally();
        timings.begin("plan");
        TraceFile file = TraceFile.openUndecoded(input, Models.roles());
        MergedTrace source = new ParsedTrace(file, context);
        ClockRepair repair = ClockRepair.NONE;
        ParaverOutput output = ParaverOutput.open(context, ending, () -> nameBeside(file), options.overwrite, false);
        try (output) {
            prepare(output, List.of(input));
            if (options.repairClocks) {
                timings.begin("repair");
                repair = ClockRepair.of(source, context);
            }
            timings.begin("parse");
            MergedTrace repaired = new EditedTrace(source, new CutOptions(), Span.ALL, repair.clocks());
            EditedTrace edited = new EditedTrace(
                    source,
                    options.cut,
                    Span.of(options.cut, repaired, context.ranks()).within(limit),
                    repair.clocks());
            TaskLines lines = TaskLines.collect(context, edited);
            Renumbering numbers = edited.renumbering(context.ranks());
            tally.add(
                    options.repairClocks ? Anomaly.CONTRADICTORY_MESSAGE : Anomaly.BACKWARD_MESSAGE,
                    edited.backwardMessages());
            StoredTrace trace = lines.format(numbers);
            output.describe(trace.header(), () -> labelsOf(file) + extraLabels, numbers.rowNames(), tally);
            timings.begin("write");
            if (!output.write(trace, options.gzipLevel)) {
                throw new Failure(options.cut.isPartial() ? EMPTY_CUT : input + " holds no records");
            }
            timings.begin("publish");
            timings.noteVolumes(source.readBytes(), output.writtenBytes());
        }
        publish(output, Summary.gather(job, tally, timings, repair), published -> {
            if (!options.keepInputs) {
                keepInputs("they are a trace, not a run");
            }
        });
    }

    /** Without {@code -o}, the trace is named after the program. */
    private OutputName nameOf(Plan plan) {
        if (options.output.isPresent()) {
            return OutputName.of(options.output.get());
        }
        Task first = plan.tasks().get(0);
        String program = ByteText.toFileName(first.symbols(0, new Tally()).executable());
        String name = Modules.baseName(program.isEmpty() ? first.application().program() : program);
        return new OutputName(name.isEmpty() ? "EXTRAE_Paraver_Trace" : name, false);
    }

    /** A part of a trace must not replace the whole, nor its row names. */
    private OutputName nameBeside(TraceFile input) {
        OutputName name = OutputName.of(options.output.orElseThrow());
        try {
            for (String ending : List.of(".prv", ".prv.gz")) {
                Path target = Path.of(name.base() + ending);
                if (options.cut.isPartial()
                        && options.overwrite
                        && Files.exists(target)
                        && Files.isSameFile(target, input.path())) {
                    throw Failure.usage("-o " + name.trace()
                            + ": the cut would replace files of the whole trace; choose another name");
                }
            }
        } catch (IOException e) {
            throw Failure.reading(input.path(), e);
        }
        return name;
    }

    private static String labelsOf(TraceFile input) {
        Path file = input.beside(".pcf");
        try {
            return Files.exists(file) ? Files.readString(file, ByteText.CHARSET) : "";
        } catch (IOException e) {
            throw Failure.reading(file, e);
        }
    }

    /** On rank 0: does all that could otherwise fail after the work. */
    private void prepare(ParaverOutput output, List<Path> inputs) {
        if (!context.ranks().isRoot()) {
            return;
        }
        Optional<String> labels = context.terminal().variable("EXTRAE_LABELS");
        if (labels.isPresent()) {
            TextLines.read(
                    Path.of(labels.get()),
                    (line, number) -> extraLabels
                            .append(line.equals("EVENT_TYPE") ? "\n" : "")
                            .append(line)
                            .append('\n'));
        }
        if (options.statistics.isPresent()) {
            List<Path> taken = new ArrayList<>(inputs);
            taken.addAll(output.name().files());
            Summary.checkStatistics(options.statistics.get(), taken);
        }
    }

    /** Gathering the summary is also how rank 0 has learnt that every rank closed the file without an error. */
    private void publish(ParaverOutput output, Summary summary, Consumer<Staging.Published> afterwards) {
        if (context.ranks().isRoot()) {
            Staging.Published published = output.publish();
            summary.print();
            summary.writeStatistics();
            afterwards.accept(published);
            context.terminal().out().println("mpi2prv: Congratulations! " + published.trace() + " has been generated.");
        }
    }

    private void keepInputs(String reason) {
        context.terminal().say("warning: the inputs are kept, because " + reason);
    }
}
