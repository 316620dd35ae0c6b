package mpj2prv.internal.timeline.view;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import mpj2prv.internal.analysis.report.Matrix;
import mpj2prv.internal.runtime.base.Json;
import mpj2prv.internal.timeline.index.TimePerValue;
import mpj2prv.internal.timeline.index.TraceIndex;
import mpj2prv.internal.timeline.index.Window;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.State;

/** The figures of a selected range, for the tasks on screen. They are those of {@code report}, read from the index. */
final class Selection {
    private Selection() {}

    static String json(TraceIndex index, RowMap rows, Viewport view) {
        // A cut keeps whole tasks, and the figures must be those of the cut.
        Header header = index.definitions().header();
        boolean[] tasks = new boolean[header.tasks()];
        for (int thread = 0; thread < rows.threads(); thread++) {
            tasks[header.taskOf(thread)] |=
                    rows.rowOf(thread) >= view.firstRow() && rows.rowOf(thread) - view.firstRow() < view.rows();
        }
        IntPredicate shown = thread -> tasks[header.taskOf(thread)];
        int[] threads = IntStream.range(0, rows.threads()).filter(shown).toArray();
        if (threads.length == 0) {
            throw new IllegalArgumentException("there are only " + rows.count() + " rows");
        }
        long[] useful = TimePerValue.ofState(index, State.RUNNING.number(), view.from(), view.to());
        DoubleSummaryStatistics times = Arrays.stream(threads)
                .mapToDouble(thread -> (double) useful[thread])
                .summaryStatistics();

        int firstTask = header.taskOf(threads[0]);
        int lastThread = threads[threads.length - 1];
        Matrix matrix = new Matrix(header.taskOf(lastThread) - firstTask + 1);
        index.scan(index.messages(), new Window(view.from(), view.to(), threads[0], lastThread), (messages, row) -> {
            long sent = messages.logicalSend(row);
            if (sent >= view.from()
                    && sent < view.to()
                    && shown.test(messages.thread(row))
                    && shown.test(messages.receiver(row))) {
                matrix.add(
                        header.taskOf(messages.thread(row)) - firstTask,
                        header.taskOf(messages.receiver(row)) - firstTask,
                        1,
                        messages.value(row));
            }
            return true;
        });
        return Json.compact(out -> {
            out.beginObject()
                    .name("meanUseful")
                    .value(times.getAverage())
                    .name("mostUseful")
                    .value(times.getMax());
            out.name("from").value(view.from()).name("to").value(view.to());
            write(out.name("matrix"), matrix, firstTask);
            out.endObject();
        });
    }

    private static void write(JsonWriter out, Matrix matrix, int firstTask) throws IOException {
        out.beginObject()
                .name("firstTask")
                .value(firstTask)
                .name("tasksPerCell")
                .value(matrix.tasksPerCell());
        out.name("side").value(matrix.side()).name("cells").beginArray();
        for (int row = 0; row < matrix.side(); row++) {
            for (int column = 0; column < matrix.side(); column++) {
                if (matrix.messages(row, column) > 0) {
                    out.beginArray()
                            .value(row)
                            .value(column)
                            .value(matrix.messages(row, column))
                            .value(matrix.bytes(row, column))
                            .endArray();
                }
            }
        }
        out.endArray().endObject();
    }
}
