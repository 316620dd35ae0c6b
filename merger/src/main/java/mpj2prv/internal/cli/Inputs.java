package mpj2prv.internal.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import mpj2prv.internal.analysis.activity.Scope;
import mpj2prv.internal.analysis.activity.Vocabulary;
import mpj2prv.internal.analysis.iterations.Iterations;
import mpj2prv.internal.analysis.replay.Witness;
import mpj2prv.internal.analysis.report.Analysis;
import mpj2prv.internal.analysis.report.CsvFolder;
import mpj2prv.internal.analysis.report.Question;
import mpj2prv.internal.analysis.report.Report;
import mpj2prv.internal.formats.paraver.ParsedTrace;
import mpj2prv.internal.formats.paraver.TraceFile;
import mpj2prv.internal.merge.Anomalies;
import mpj2prv.internal.merge.Merge;
import mpj2prv.internal.merge.edit.ClockRepair;
import mpj2prv.internal.merge.edit.Clocks;
import mpj2prv.internal.merge.edit.EditedTrace;
import mpj2prv.internal.merge.edit.Span;
import mpj2prv.internal.merge.models.Models;
import mpj2prv.internal.merge.options.InputOptions;
import mpj2prv.internal.merge.options.MergeOptions;
import mpj2prv.internal.runtime.base.ByteText;
import mpj2prv.internal.runtime.base.Failure;
import mpj2prv.internal.runtime.cluster.Invocation;
import mpj2prv.internal.runtime.cluster.Launch;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.options.Option;
import mpj2prv.internal.runtime.options.Resources;
import mpj2prv.internal.runtime.options.Values;
import mpj2prv.internal.trace.CutOptions;
import mpj2prv.internal.trace.MergedTrace;

/** The options that all commands which read a run or a trace share, and the opening of what they name. */
final class Inputs {
    final MergeOptions options = new MergeOptions(new Resources());

    private final Invocation invocation;

    Inputs(Invocation invocation) {
        this.invocation = invocation;
    }

    /** {@code narrowing} and {@code own} are the command's. */
    List<Option> options(List<Option> own, List<Option> narrowing) {
        List<Option> all = new ArrayList<>(own);
        all.addAll(narrowing);
        all.addAll(options.input.options());
        all.addAll(options.clockOptions());
        all.addAll(options.resources.rankOptions());
        all.addAll(options.resources.options());
        all.add(Option.flag("-v", "report how much each rank reads", () -> options.verbose = true));
        return all;
    }

    List<Option> narrowing() {
        List<Option> all = new ArrayList<>(options.cut.options());
        all.add(options.repairOption());
        return all;
    }

    boolean isEmpty() {
        return options.input.groups.stream().allMatch(group -> group.sources.isEmpty());
    }

    List<InputOptions> each() {
        options.validate();
        return options.input.separately();
    }

    /** For a command that sets two inputs against each other. */
    List<InputOptions> two(String complaint) {
        List<InputOptions> both = isEmpty() ? List.of() : each();
        if (both.size() != 2) {
            throw Failure.usage(complaint);
        }
        return both;
    }

    /** Ranks that another launcher started meet in the working folder or, if that is read-only, in the home folder. */
    void onRanks(Launch.Program program) {
        Path working = Path.of("").toAbsolutePath();
        Path shared = Files.isWritable(working) ? working : Path.of(System.getProperty("user.home"));
        Launch.run(options.resources, shared, invocation, program);
    }

    /** Whatever is no folder, list or record file is taken for a trace, whatever its name. */
    Optional<Path> traceOf(InputOptions input) {
        Optional<Path> trace = input.trace(path -> !InputOptions.isOfRun(path));
        trace.ifPresent(options::refuseForTrace);
        return trace;
    }

    /** The whole input, with its clocks repaired and its records filtered if that was asked. All ranks call this together. */
    MergedTrace open(InputOptions input, RankContext context) {
        return open(input, ByteText::decode, context);
    }

    /** The same, with {@code decoding} applied to its labels and names, which are {@link ByteText}. */
    MergedTrace open(InputOptions input, UnaryOperator<String> decoding, RankContext context) {
        return open(input, decoding, true, context);
    }

    private MergedTrace open(InputOptions input, UnaryOperator<String> decoding, boolean warns, RankContext context) {
        Optional<Path> file = traceOf(input);
        MergedTrace trace = file.isPresent()
                ? new ParsedTrace(TraceFile.open(file.get(), Models.roles(), decoding), context)
                : Merge.read(options.forReading(input), decoding, warns, context);
        if (warns && context.ranks().isRoot() && trace instanceof ParsedTrace parsed) {
            Anomalies.lines(parsed.file().labelProblems())
                    .forEach(line -> context.terminal().say("warning: " + line));
        }
        Clocks clocks = file.isPresent() && options.repairClocks
                ? ClockRepair.of(trace, context).clocks()
                : Clocks.UNCHANGED;
        CutOptions filters = options.cut.filtersAlone();
        return clocks == Clocks.UNCHANGED && !filters.isPartial()
                ? trace
                : new EditedTrace(trace, filters, Span.ALL, clocks).withTrueEnd(context.ranks());
    }

    /** The time that the narrowing options choose. All ranks call this together. */
    Span span(MergedTrace trace, InputOptions input, RankContext context) {
        return Span.of(options.cut, trace, context.ranks()).within(iterations(trace, input, context));
    }

    /** The time of {@code -iterations} for a merge, which must read its input once more to learn it. */
    Span iterationsOfInput(RankContext context) {
        if (options.cut.firstIteration == 0) {
            return Span.ALL;
        }
        MergedTrace trace = open(options.input, ByteText::decode, false, context);
        Span span = iterations(trace, options.input, context);
        trace.release();
        return span;
    }

    private Span iterations(MergedTrace trace, InputOptions input, RankContext context) {
        CutOptions cut = options.cut;
        if (cut.firstIteration == 0) {
            return Span.ALL;
        }
        Iterations all = Iterations.of(trace, cut.iterationMarker, context);
        if (all.count() < cut.lastIteration) {
            throw Failure.in(
                    input.name(),
                    all.count() > 0 ? "it has only " + all.count() + " iterations" : "no iterations were found in it",
                    all.count() > 0
                            ? "choose others"
                            : "name an event type that begins each with -marker, or use -from and -to");
        }
        return new Span(all.begin(cut.firstIteration), all.end(cut.lastIteration));
    }

    /** What gives another command the same input with the same times, quoted for a shell. */
    String arguments(InputOptions input) {
        return input.words().stream()
                        .map(word -> word.matches("[\\w./+@:,=-]+") ? word : "'" + word.replace("'", "'\\''") + "'")
                        .collect(Collectors.joining(" "))
                + switch (options.clocks) {
                    case BY_NODE -> "";
                    case BY_TASK -> " -syn";
                    case UNCHANGED -> " -no-syn";
                }
                + (options.alignApplications ? " -syn-apps" : "")
                + (options.repairClocks ? " -repair-clocks" : "");
    }

    /** {@code tables} are by these names. */
    Question question(MergedTrace trace, InputOptions input, Span span, List<String> tables, Optional<CsvFolder> csv) {
        CutOptions cut = options.cut;
        return new Question(
                input.name().toString(),
                new Scope(trace.definitions().header(), span.from(), span.to(), cut.tasks),
                tables,
                cut.iterationMarker,
                csv,
                "mpj2prv view " + arguments(input),
                cut.from > 0 || cut.to != CutOptions.NO_END);
    }

    /** All ranks call this together, and rank 0 gets the report. */
    Optional<Report> report(InputOptions input, List<String> tables, Optional<CsvFolder> csv, RankContext context) {

        MergedTrace trace = open(input, context);
        Optional<Report> report = Analysis.run(
                trace, question(trace, input, span(trace, input, context), tables, csv), Witness.NONE, context);
        close(trace, context);
        context.progress().clear();
        return report;
    }

    /** Adds to {@code tables}, and may be repeated. */
    static Option tableOption(Collection<String> tables, String help) {
        return Option.valued("-by", "WHAT", help, text -> {
            for (String name : text.split(",", -1)) {
                if (!Vocabulary.STANDARD.contains(name) && !name.matches("\\d{1,10}")) {
                    throw new IllegalArgumentException("expected call, caller, function, region or an event type");
                }
                tables.add(
                        Vocabulary.STANDARD.contains(name) ? name : Integer.toUnsignedString(Values.eventType(name)));
            }
        });
    }

    /** All ranks call this together. */
    void close(MergedTrace trace, RankContext context) {
        reportReading(trace, context);
        trace.release();
    }

    /** All ranks call this together. */
    void reportReading(MergedTrace trace, RankContext context) {
        if (options.verbose) {
            context.reportReading(trace.readBytes());
        }
    }
}
