package mpj2prv.internal.analysis.activity;

import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mpj2prv.internal.runtime.numbers.Sum;

/** Who sends how much to whom: senders are rows and receivers columns. In a large run, neighbouring tasks share a cell. Lines within one task are left out. */
public final class MessageMatrix implements Serializable {
    private static final int MOST_ROWS = 256;

    public final int firstTask;
    public final int tasksPerCell;
    public final int side;

    /** Row by row. */
    private final long[] counts;

    private final Sum[] bytes;

    public MessageMatrix(Scope scope) {
        int[] tasks = scope.tasks();
        firstTask = tasks[0];
        tasksPerCell = (tasks[tasks.length - 1] - firstTask) / MOST_ROWS + 1;
        side = (tasks[tasks.length - 1] - firstTask) / tasksPerCell + 1;
        counts = new long[side * side];
        bytes = Stream.generate(Sum::new).limit(counts.length).toArray(Sum[]::new);
    }

    /** Both tasks must be of the scope. */
    public void add(int sender, int receiver, long messages, long itsBytes) {
        if (sender != receiver) {
            int cell = (sender - firstTask) / tasksPerCell * side + (receiver - firstTask) / tasksPerCell;
            counts[cell] += messages;
            bytes[cell].add(itsBytes);
        }
    }

    /** Adds a row of {@link Traffic}. */
    public void addPair(long[] pair) {
        add(
                (int) (pair[Traffic.KEY] >>> Integer.SIZE),
                (int) pair[Traffic.KEY],
                pair[Traffic.COUNT],
                pair[Traffic.BYTES]);
    }

    public void add(MessageMatrix other) {
        for (int cell = 0; cell < counts.length; cell++) {
            counts[cell] += other.counts[cell];
            bytes[cell].add(other.bytes[cell]);
        }
    }

    public record Cell(int row, int column, long count, double bytes) {}

    /** Those that have messages. */
    public List<Cell> cells() {
        return IntStream.range(0, counts.length)
                .filter(cell -> counts[cell] > 0)
                .mapToObj(cell -> new Cell(cell / side, cell % side, counts[cell], bytes[cell].value()))
                .toList();
    }
}
