package mpj2prv.internal.timeline.server;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mpj2prv.internal.analysis.activity.Scope;
import mpj2prv.internal.runtime.text.Json;
import mpj2prv.internal.timeline.index.TraceIndex;
import mpj2prv.internal.timeline.index.Window;
import mpj2prv.internal.trace.Header;

/**
 * Who sends how much to whom within a selection: senders are rows and receivers columns. In a large run, neighbouring tasks
 * share a cell. Lines within one task are left out, since most are no messages.
 */
final class TrafficMatrix {
    private static final int MOST_ROWS = 256;

    private TrafficMatrix() {}

    static Json.Fields of(TraceIndex index, Scope scope) {
        Header header = scope.header;
        int[] tasks = scope.tasks();
        int tasksPerCell = (tasks[tasks.length - 1] - tasks[0]) / MOST_ROWS + 1;
        int side = (tasks[tasks.length - 1] - tasks[0]) / tasksPerCell + 1;
        long[] counts = new long[side * side];
        double[] bytes = new double[side * side];
        index.scan(index.messages(), new Window(scope.from, scope.to, 0, header.threads() - 1), (messages, row) -> {
            int sender = header.taskOf(messages.thread(row));
            int receiver = header.taskOf(messages.receiver(row));
            if (sender != receiver
                    && scope.hasTime(messages.logicalSend(row))
                    && scope.hasTask(sender)
                    && scope.hasTask(receiver)) {
                int cell = (sender - tasks[0]) / tasksPerCell * side + (receiver - tasks[0]) / tasksPerCell;
                counts[cell]++;
                bytes[cell] += (double) messages.value(row);
            }
            return true;
        });
        Stream<List<Object>> cells = IntStream.range(0, counts.length)
                .filter(cell -> counts[cell] > 0)
                .mapToObj(cell -> List.of(cell / side, cell % side, counts[cell], bytes[cell]));
        return Json.with("firstTask", tasks[0])
                .with("tasksPerCell", tasksPerCell)
                .with("side", side)
                .with("cells", cells);
    }
}
