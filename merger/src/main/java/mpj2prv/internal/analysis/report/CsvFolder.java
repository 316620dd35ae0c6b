package mpj2prv.internal.analysis.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import mpj2prv.internal.analysis.activity.Activity;
import mpj2prv.internal.analysis.activity.Recorder;
import mpj2prv.internal.analysis.activity.ThreadTimes;
import mpj2prv.internal.analysis.activity.Traffic;
import mpj2prv.internal.runtime.base.Failure;
import mpj2prv.internal.runtime.base.WholeFile;
import mpj2prv.internal.runtime.store.Series;
import mpj2prv.internal.runtime.store.Tuples;
import mpj2prv.internal.trace.Header;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.Strings;
import org.apache.commons.text.StringEscapeUtils;

/** Writes every table of a report whole, one file each. Times are nanoseconds. */
public record CsvFolder(Path folder) {

    /** Takes one row after another. */
    private interface Sheet {
        void row(Object... cells);
    }

    /** Makes the folder, and fails if it cannot be written. */
    public void prepare() {
        try {
            Files.createDirectories(folder);
        } catch (IOException e) {
            throw Failure.writing(folder, e);
        }
        WholeFile.checkWritable(folder.resolve("threads.csv"));
    }

    /** {@code times} and {@code waiting} are by thread. */
    void write(Report report, Activity activity, ThreadTimes[] times, long[] waiting, CsvRows rows) {
        Header header = activity.scope.header;
        write("threads", "task,thread,useful,mpi,waiting,untraced,calls", sheet -> {
            for (int thread : activity.scope.threads()) {
                ThreadTimes own = times[thread];
                sheet.row(
                        taskOf(header, thread),
                        numberOf(header, thread),
                        own.useful,
                        own.inMpi,
                        waiting[thread],
                        own.untraced,
                        own.calls);
            }
        });
        write(
                "states",
                "state,name,time",
                sheet -> report.states().forEach(state -> sheet.row(state.state(), state.name(), state.time())));
        write("bursts", "least,most,count,time", sheet -> classes(report.bursts(), sheet));
        write(
                "message-sizes",
                "least,most,count,bytes",
                sheet -> classes(report.messages().sizes(), sheet));
        write(
                "messages",
                "sender,receiver,count,bytes",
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
                "iteration,from,to,time",
                sheet -> report.iterations()
                        .map(Report.Repeating::all)
                        .ifPresent(all -> IntStream.rangeClosed(all.first(), all.last())
                                .forEach(number ->
                                        sheet.row(number, all.begin(number), all.end(number), all.time(number)))));
        write(
                "critical-path",
                "code,time",
                sheet -> report.causes()
                        .criticalPath()
                        .ifPresent(path -> path.code().forEach(code -> sheet.row(code.name(), code.time()))));
        report.tables().forEach((name, table) -> {
            writeTable(name, table);
            int dimension = activity.vocabulary.dimensions().indexOf(name);
            write("by-" + name + "-threads", "task,thread,name,count,inclusive,exclusive", sheet -> {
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
        write("by-" + name, "name,count,inclusive,exclusive,threads,least,most,waiting,ipc" + counters, sheet -> {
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
                sheet.row(ArrayUtils.addAll(cells, line.counters().toArray()));
            }
        });
    }

    private void write(String name, String heading, Consumer<Sheet> author) {
        Path file = folder.resolve(name + ".csv");
        WholeFile.write(file, out -> {
            out.write((heading + "\n").getBytes(UTF_8));
            author.accept(cells -> {
                try {
                    out.write(Arrays.stream(cells)
                            .map(CsvFolder::cell)
                            .collect(Collectors.joining(",", "", "\n"))
                            .getBytes(UTF_8));
                } catch (IOException e) {
                    throw Failure.writing(file, e);
                }
            });
        });
    }

    private static String cell(Object value) {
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
