package mpj2prv.internal.analysis.report;

import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import mpj2prv.internal.analysis.activity.Activity;
import mpj2prv.internal.analysis.activity.Recorder;
import mpj2prv.internal.analysis.activity.ThreadTimes;
import mpj2prv.internal.analysis.activity.Traffic;
import mpj2prv.internal.analysis.activity.Vocabulary;
import mpj2prv.internal.analysis.samples.SampleTypes;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.store.Series;
import mpj2prv.internal.runtime.store.Tuples;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.Roles;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.Strings;
import org.apache.commons.text.StringEscapeUtils;

/**
 * Writes every table of a report in full, one file each. Times are nanoseconds.
 *
 * @param staging where the files are written
 * @param folder where they will be published, for messages
 */
public record CsvFolder(Path staging, Path folder) {
    private static final Map<String, String> HEADINGS = Map.of(
            "threads.csv",
            "task,thread,useful,mpi,waiting,untraced,calls",
            "states.csv",
            "state,name,time",
            "bursts.csv",
            "least,most,count,time",
            "message-sizes.csv",
            "least,most,count,bytes",
            "messages.csv",
            "sender,receiver,count,bytes",
            "iterations.csv",
            "iteration,from,to,time",
            "critical-path.csv",
            "code,time");
    private static final String BY_CODE =
            "by-(" + String.join("|", Vocabulary.STANDARD) + "|" + String.join("|", SampleTypes.TABLES) + "|\\d+)";
    private static final String CODE_HEADING = "name,count,inclusive,exclusive,threads,least,most,waiting,ipc";
    private static final String THREAD_HEADING = "task,thread,name,count,inclusive,exclusive";

    /** Takes one row after another. */
    private interface Sheet {
        void row(Object... cells);
    }

    /** The first line of a table's file, as a regular expression. Empty if no table has that file name. */
    public static Optional<String> headingOf(String fileName) {
        if (fileName.matches(BY_CODE + "\\.csv")) {
            return Optional.of(CODE_HEADING + "[,\\n]");
        }
        return Optional.ofNullable(
                        fileName.matches(BY_CODE + "-threads\\.csv") ? THREAD_HEADING : HEADINGS.get(fileName))
                .map(heading -> heading + "\\n");
    }

    /** The files of a report with these tables by code. */
    public static List<String> fileNames(List<String> tables, Roles roles) {
        List<String> names = new ArrayList<>(new TreeSet<>(HEADINGS.keySet()));
        for (String table : tables) {
            names.add("by-" + table + ".csv");
            if (!SampleTypes.of(roles).makeTable(table)) {
                names.add("by-" + table + "-threads.csv");
            }
        }
        return names;
    }

    /** {@code times} and {@code waiting} are by thread. */
    void write(Report report, Activity activity, ThreadTimes[] times, long[] waiting, CsvRows rows) {
        Header header = activity.scope.header;
        write("threads", sheet -> {
            for (int thread : activity.scope.threads()) {
                ThreadTimes own = times[thread];
                sheet.row(
                        taskOf(header, thread),
                        numberOf(header, thread),
                        own.inScope.useful,
                        own.inScope.inMpi,
                        waiting[thread],
                        own.inScope.untraced,
                        own.calls);
            }
        });
        write(
                "states",
                sheet -> report.states().forEach(state -> sheet.row(state.state(), state.name(), state.time())));
        write("bursts", sheet -> classes(report.bursts(), sheet));
        write("message-sizes", sheet -> classes(report.messages().sizes(), sheet));
        write(
                "messages",
                sheet -> rows.pairs.drain(Recorder.tableBytes(activity.context), pairs -> {
                    for (long[] pair; (pair = pairs.next()) != null; ) {
                        sheet.row(
                                (pair[Traffic.KEY] >>> Integer.SIZE) + 1,
                                (int) pair[Traffic.KEY] + 1,
                                pair[Traffic.COUNT],
                                pair[Traffic.BYTES]);
                    }
                }));
        write(
                "iterations",
                sheet -> report.iterations()
                        .map(Report.Repeating::all)
                        .ifPresent(all -> IntStream.rangeClosed(all.first(), all.last())
                                .forEach(number ->
                                        sheet.row(number, all.begin(number), all.end(number), all.time(number)))));
        write(
                "critical-path",
                sheet -> report.causes()
                        .criticalPath()
                        .ifPresent(path -> path.code().forEach(code -> sheet.row(code.name(), code.time()))));
        report.tables().forEach((name, table) -> {
            writeTable(name, table);
            int dimension = activity.vocabulary.dimensions().indexOf(name);
            if (dimension < 0) {
                return;
            }
            write("by-" + name + "-threads", THREAD_HEADING, sheet -> {
                Tuples lines = rows.byThread.get(dimension).unsorted();
                for (long[] line; (line = lines.next()) != null; ) {
                    int thread = (int) line[CsvRows.THREAD];
                    sheet.row(
                            taskOf(header, thread),
                            numberOf(header, thread),
                            activity.vocabulary.name(dimension, line[CsvRows.KEY]),
                            line[CsvRows.COUNT],
                            line[CsvRows.INCLUSIVE],
                            line[CsvRows.EXCLUSIVE]);
                }
            });
        });
        rows.byThread.forEach(Series::release);
    }

    /** Plain numbers, since a spreadsheet would take the names 1.1 and 1.10 for one. */
    private static int taskOf(Header header, int thread) {
        return header.taskOf(thread) + 1;
    }

    private static int numberOf(Header header, int thread) {
        return thread - header.firstThreadOf(header.taskOf(thread)) + 1;
    }

    private static void classes(List<Report.SizeClass> classes, Sheet sheet) {
        classes.forEach(one -> sheet.row(one.least(), one.most(), one.count(), one.total()));
    }

    private void writeTable(String name, CodeTable table) {
        String counters =
                table.counters().stream().map(counter -> "," + cell(counter)).collect(Collectors.joining());
        write("by-" + name, CODE_HEADING + counters + (table.isOfSamples() ? ",error" : ""), sheet -> {
            for (CodeTable.Line line : table.lines()) {
                Object[] cells = {
                    line.name(),
                    line.count(),
                    line.inclusive(),
                    line.exclusive(),
                    line.threads(),
                    line.least(),
                    line.most(),
                    line.waiting(),
                    line.ipc()
                };
                sheet.row(ArrayUtils.addAll(
                        cells,
                        table.isOfSamples()
                                ? new Object[] {Math.rint(line.error())}
                                : line.counters().toArray()));
            }
        });
    }

    private void write(String name, Consumer<Sheet> author) {
        write(name, HEADINGS.get(name + ".csv"), author);
    }

    private void write(String name, String heading, Consumer<Sheet> author) {
        Path file = folder.resolve(name + ".csv");
        try (Writer out = Files.newBufferedWriter(staging.resolve(name + ".csv"))) {
            out.write(heading + "\n");
            author.accept(cells -> {
                try {
                    out.write(Arrays.stream(cells).map(CsvFolder::cell).collect(Collectors.joining(",", "", "\n")));
                } catch (IOException e) {
                    throw Failure.writing(file, e);
                }
            });
        } catch (IOException e) {
            throw Failure.writing(file, e);
        }
    }

    /** A number or a text as a field of CSV. */
    public static String cell(Object value) {
        if (value instanceof Double number) {
            return number.isNaN()
                    ? ""
                    : BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
        }
        // A spreadsheet runs a cell that begins like a formula, unless an apostrophe marks it as text.
        boolean likeFormula =
                value instanceof String text && Strings.CS.startsWithAny(text.stripLeading(), "=", "+", "-", "@");
        return StringEscapeUtils.escapeCsv((likeFormula ? "'" : "") + value);
    }
}
