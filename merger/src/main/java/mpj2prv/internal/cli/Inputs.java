package mpj2prv.internal.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import mpj2prv.internal.analysis.activity.Scope;
import mpj2prv.internal.analysis.activity.Vocabulary;
import mpj2prv.internal.analysis.replay.ReplayListener;
import mpj2prv.internal.analysis.report.Analysis;
import mpj2prv.internal.analysis.report.CsvFolder;
import mpj2prv.internal.analysis.report.Question;
import mpj2prv.internal.analysis.report.Report;
import mpj2prv.internal.engine.Purpose;
import mpj2prv.internal.engine.TraceInput;
import mpj2prv.internal.formats.paraver.ParsedTrace;
import mpj2prv.internal.merge.options.InputOptions;
import mpj2prv.internal.merge.options.MergeOptions;
import mpj2prv.internal.runtime.cluster.Invocation;
import mpj2prv.internal.runtime.cluster.Launch;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.options.Option;
import mpj2prv.internal.runtime.options.Resources;
import mpj2prv.internal.runtime.options.Values;
import mpj2prv.internal.trace.CutOptions;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.Span;
import mpj2prv.internal.trace.TraceRecords;
import mpj2prv.internal.trace.segments.Trace;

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

    /** All ranks call this together. */
    TraceInput open(InputOptions input, Purpose purpose, RankContext context) {
        return new TraceInput(options.forReading(input), options.cut, traceOf(input), purpose, context);
    }

    /**
     * For {@code check} and {@code diff}: a file as it stands, if no option changes it, so that they can name its
     * lines.
     */
    TraceRecords recordsOf(TraceInput input, RankContext context) {
        return input.unchangedFile()
                .<TraceRecords>map(file -> new ParsedTrace(file, context))
                .orElseGet(() -> input.opened().trace());
    }

    /** All ranks call this together. */
    void close(TraceInput input, TraceRecords records, RankContext context) {
        reportReading(records instanceof ParsedTrace parsed ? parsed.readBytes() : input.readBytes(), context);
        records.release();
    }

    /** All ranks call this together. */
    void reportReading(long bytes, RankContext context) {
        if (options.verbose) {
            context.reportReading(bytes);
        }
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
    Question question(Header header, InputOptions input, Span span, List<String> tables, Optional<CsvFolder> csv) {
        CutOptions cut = options.cut;
        return new Question(
                input.name().toString(),
                new Scope(header, span.from(), span.to(), cut.tasks),
                tables,
                cut.iterationMarker,
                csv,
                "mpj2prv view " + arguments(input),
                cut.from > 0 || cut.to != CutOptions.NO_END);
    }

    /** All ranks call this together, and rank 0 gets the report. */
    Optional<Report> report(InputOptions input, List<String> tables, Optional<CsvFolder> csv, RankContext context) {

        TraceInput source = open(input, Purpose.ANALYSE, context);
        Trace trace = source.opened().trace();
        Optional<Report> report = Analysis.run(
                trace, question(trace.definitions().header(), input, source.span(), tables, csv), ReplayListener.NONE);
        close(source, trace, context);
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
}
