package mpj2prv.internal.timeline.view;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import mpj2prv.internal.analysis.activity.Scope;
import mpj2prv.internal.analysis.report.Matrix;
import mpj2prv.internal.runtime.text.Json;
import mpj2prv.internal.timeline.index.TraceIndex;
import mpj2prv.internal.timeline.index.Window;
import mpj2prv.internal.trace.Header;

/** Who sends how much to whom within a selection. Lines within one task are left out, since most are no messages. */
final class Selection {
    private Selection() {}

    static String matrix(TraceIndex index, Scope scope) {
        Header header = scope.header;
        int[] tasks = scope.tasks();
        int firstTask = tasks[0];
        Matrix matrix = new Matrix(tasks[tasks.length - 1] - firstTask + 1);
        index.scan(index.messages(), new Window(scope.from, scope.to, 0, header.threads() - 1), (messages, row) -> {
            int sender = header.taskOf(messages.thread(row));
            int receiver = header.taskOf(messages.receiver(row));
            if (sender != receiver
                    && scope.hasTime(messages.logicalSend(row))
                    && scope.hasTask(sender)
                    && scope.hasTask(receiver)) {
                matrix.add(sender - firstTask, receiver - firstTask, 1, messages.value(row));
            }
            return true;
        });
        return Json.compact(out -> write(out, matrix, firstTask));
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
