package mpj2prv.internal.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import mpj2prv.internal.analysis.activity.Scope;
import mpj2prv.internal.analysis.report.CsvFolder;
import mpj2prv.internal.analysis.report.Question;
import mpj2prv.internal.engine.Purpose;
import mpj2prv.internal.engine.TraceInput;
import mpj2prv.internal.formats.paraver.ParsedTrace;
import mpj2prv.internal.merge.options.InputOptions;
import mpj2prv.internal.merge.options.MergeOptions;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.trace.CutOptions;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.Span;
import mpj2prv.internal.trace.TraceRecords;

/** Opens and closes the runs and traces of a reading command. All ranks call its methods together. */
record Inputs(MergeOptions options, RankContext context) {
    /** Whatever is no folder, list or record file is taken for a trace, whatever its name. */
    static Optional<Path> traceOf(InputOptions input) {
        return input.trace(path -> !InputOptions.isOfRun(path));
    }

    TraceInput open(InputOptions input, Purpose purpose) {
        Optional<Path> trace = traceOf(input);
        trace.ifPresent(options::refuseForTrace);
        return new TraceInput(options.forReading(input), options.cut, trace, purpose, context);
    }

    /** For {@code check} and {@code diff}: a file as it stands, if no option changes it, so that they can name its lines. */
    TraceRecords recordsOf(TraceInput input) {
        return input.unchangedFile()
                .<TraceRecords>map(file -> new ParsedTrace(file, context))
                .orElseGet(() -> input.opened().trace());
    }

    void close(TraceInput input, TraceRecords records) {
        reportReading(records instanceof ParsedTrace parsed ? parsed.readBytes() : input.readBytes());
        records.release();
    }

    void reportReading(long bytes) {
        if (options.verbose) {
            context.reportReading(bytes);
        }
    }

    Question question(
            Header header,
            InputOptions input,
            Span span,
            List<String> tables,
            Optional<CsvFolder> csv,
            Set<Question.Extra> extras) {
        CutOptions cut = options.cut;
        return new Question(
                input.name().toString(),
                new Scope(header, span.from(), span.to(), cut.tasks.chooseTasks(header.tasks())),
                tables,
                cut.iterationMarker,
                csv,
                "mpj2prv view " + options.shellWords(input),
                cut.from > 0 || cut.to != CutOptions.NO_END,
                extras);
    }
}
