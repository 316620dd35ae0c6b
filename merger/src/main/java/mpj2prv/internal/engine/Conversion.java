package mpj2prv.internal.engine;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import mpj2prv.internal.formats.output.Format;
import mpj2prv.internal.formats.output.OutputName;
import mpj2prv.internal.formats.output.OutputRequest;
import mpj2prv.internal.formats.output.StagedOutput;
import mpj2prv.internal.formats.output.Staging;
import mpj2prv.internal.formats.output.Written;
import mpj2prv.internal.formats.paraver.write.ParaverOutput;
import mpj2prv.internal.formats.parquet.ParquetFolder;
import mpj2prv.internal.formats.perfetto.PerfettoFile;
import mpj2prv.internal.merge.Dump;
import mpj2prv.internal.merge.options.MergeOptions;
import mpj2prv.internal.merge.plan.Inventory;
import mpj2prv.internal.merge.plan.Part;
import mpj2prv.internal.merge.plan.Task;
import mpj2prv.internal.merge.plan.ThreadFiles;
import mpj2prv.internal.merge.symbols.Modules;
import mpj2prv.internal.runtime.bytes.ByteText;
import mpj2prv.internal.runtime.diagnostics.Anomaly;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.diagnostics.Tally;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.text.TextLines;
import mpj2prv.internal.runtime.threads.Ending;
import mpj2prv.internal.trace.Definitions;
import mpj2prv.internal.trace.segments.Trace;

/** The main command: writes a run or a trace as a Paraver trace, as Parquet tables or for Perfetto. */
public final class Conversion {
    private final MergeOptions options;
    private final RankContext context;
    private final TraceInput input;

    // Only rank 0 has these.
    private final StringBuilder extraLabels = new StringBuilder();
    private Optional<StatisticsFile> statistics = Optional.empty();

    private Conversion(MergeOptions options, TraceInput input, RankContext context) {
        this.options = options;
        this.input = input;
        this.context = context;
    }

    /**
     * {@code file} is the input if that is a trace. If this throws, the caller must abort {@code ending}. All ranks
     * call this together.
     */
    public static void run(MergeOptions options, Optional<Path> file, RankContext context, Ending ending) {
        options.statistics.ifPresent(unused -> context.stages().measureWork());
        boolean exports = !options.dump
                && options.output
                        .filter(name -> !nameOf(name, options).format().isParaver())
                        .isPresent();
        TraceInput input = new TraceInput(options, options.cut, file, exports ? Purpose.EXPORT : Purpose.COPY, context);
        if (options.dump) {
            context.progress().clear();
            Dump.print(input.job, input.run.orElseThrow().plan());
        } else {
            new Conversion(options, input, context).run(ending);
        }
    }

    private static OutputName nameOf(String given, MergeOptions options) {
        return options.tools.isEmpty() ? OutputName.of(given) : OutputName.exactly(given);
    }

    private void run(Ending ending) {
        StagedOutput staged = StagedOutput.open(context, ending, this::request);
        Format format = staged.name().format();
        boolean mayDeleteInputs = !options.keepInputs && format.isParaver() && input.run.isPresent();
        Written written = format.isParaver() ? writeParaver(staged, mayDeleteInputs) : export(staged);
        // Scripts filter a trace to learn whether it has some events, so a tool may leave nothing.
        if (written.isEmpty() && options.tools.isEmpty()) {
            throw new Failure(options.cut.isPartial() ? "the cut holds no records; widen it" : whyEmpty());
        }
        context.stages().begin("publish");
        List<RankStatistics> ranks = RankStatistics.collect(context, written.bytes());
        // Gathering the summary is also how rank 0 learns that every rank has closed its files without an error.
        Summary summary = new Summary(input.job, input.tally, input.repair);
        if (context.ranks().isRoot()) {
            Staging.Published published = staged.publish(mayDeleteInputs);
            summary.print(ranks);
            if (!options.keepInputs) {
                removeInputs(format, summary, published)
                        .ifPresent(reason -> context.terminal().say("warning: the inputs are kept, because " + reason));
            }
            context.terminal()
                    .out()
                    .println(
                            options.tools.isEmpty()
                                    ? "mpi2prv: Congratulations! " + published.trace() + " has been generated."
                                    : published.trace() + " file written.");
            statistics.ifPresent(file -> file.write(ranks, summary.json(), context.terminal()));
        }
    }

    private String whyEmpty() {
        if (input.run.isEmpty()) {
            return options.input.name() + " holds no records";
        }
        ThreadFiles first = input.run.get().plan().inventory().threads().get(0);
        return first.path(Part.RECORDS) + " and the other inputs hold no records; check that the run was traced";
    }

    private Written writeParaver(StagedOutput staged, boolean durable) {
        try (ParaverOutput output = new ParaverOutput(context, staged, durable)) {
            Trace trace = input.open(extraLabels.toString()).trace();
            Definitions definitions = trace.definitions();
            output.describe(
                    definitions.header(), () -> input.labelText() + extraLabels, definitions.rowNames(), input.tally);
            context.stages().begin("write");
            return new Written(!output.write(trace, options.gzipLevel), output.writtenBytes());
        }
    }

    private Written export(StagedOutput staged) {
        Trace trace = input.open(extraLabels.toString()).trace();
        context.stages().begin("write");
        return staged.name().format() == Format.PARQUET
                ? ParquetFolder.write(trace, staged)
                : PerfettoFile.write(trace, staged, options.gzipLevel, context, input.tally);
    }

    /** On rank 0. It does all that could otherwise fail after the work. */
    private OutputRequest request() {
        OutputName name = options.output.map(given -> nameOf(given, options)).orElseGet(this::nameOfProgram);
        List<Path> inputs = options.input.namedFiles();
        context.terminal().variable("EXTRAE_LABELS").map(Path::of).ifPresent(file -> {
            inputs.add(file);
            readExtraLabels(file, name.format());
        });
        statistics = options.statistics.map(file -> new StatisticsFile(
                file, Stream.concat(inputs.stream(), name.files().stream()).toList()));
        return new OutputRequest(
                name,
                options.overwrite,
                inputs,
                !options.cut.isPartial() && options.tools.isEmpty() && extraLabels.isEmpty());
    }

    private void readExtraLabels(Path file, Format format) {
        TextLines.read(file, (line, number) -> {
            extraLabels
                    .append(line.equals("EVENT_TYPE") ? "\n" : "")
                    .append(line)
                    .append('\n');
            if (!ByteText.isUtf8(line) && !format.isParaver()) {
                context.terminal()
                        .say("warning: " + file + ", line " + number + ": " + Anomaly.UNDECODABLE_LABEL.meaning());
            }
        });
    }

    /** Without {@code -o}, the trace is named after the program. */
    private OutputName nameOfProgram() {
        Task first = input.run.orElseThrow().plan().tasks().get(0);
        String program = ByteText.toFileName(first.symbols(0, new Tally()).executable());
        String name = Modules.baseName(program.isEmpty() ? first.application().program() : program);
        OutputName usual = new OutputName(name.isEmpty() ? "EXTRAE_Paraver_Trace" : name, Format.PARAVER);
        if (options.cut.isPartial() && options.overwrite && usual.isTaken()) {
            throw Failure.usage(usual.trace()
                    + ": a cut would replace this trace, which may be the whole run's; name the cut with -o");
        }
        return usual;
    }

    /** Deletes the inputs if they may go, and otherwise says why not. */
    private Optional<String> removeInputs(Format format, Summary summary, Staging.Published published) {
        if (!format.isParaver()) {
            return Optional.of("mpj2prv cannot read " + published.trace() + " back");
        }
        if (input.run.isEmpty()) {
            return Optional.of("they are a trace, not a run");
        }
        Inventory inventory = input.run.get().plan().inventory();
        Optional<String> objection = InputRemoval.objection(options, inventory, summary.total, published);
        if (objection.isEmpty()) {
            InputRemoval.remove(inventory, context.terminal());
        }
        return objection;
    }
}
