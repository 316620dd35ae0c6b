package mpj2prv.internal.formats.parquet;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import mpj2prv.internal.runtime.store.Series;
import mpj2prv.internal.runtime.store.TupleWriter;
import mpj2prv.internal.runtime.store.Tuples;

/** A series of tuples of any width that come in order of time. A run may have more counters than one series has columns. */
final class WideSeries {
    private static final int PART_WIDTH = TupleWriter.MOST_COLUMNS - 1;

    private final int width;
    private final Series[] parts;
    private final long[] part;

    WideSeries(int width, IntFunction<Series> ofWidth) {
        this.width = width;
        parts = new Series[(width - 2) / PART_WIDTH + 1];
        // Each part begins with the time.
        Arrays.setAll(parts, number -> ofWidth.apply(1 + widthOf(number)));
        part = new long[parts.length > 1 ? TupleWriter.MOST_COLUMNS : 0];
    }

    private int widthOf(int number) {
        return Math.min(PART_WIDTH, width - 1 - number * PART_WIDTH);
    }

    void add(long[] tuple) {
        parts[0].add(tuple);
        for (int number = 1; number < parts.length; number++) {
            part[0] = tuple[0];
            System.arraycopy(tuple, 1 + number * PART_WIDTH, part, 1, widthOf(number));
            parts[number].add(part);
        }
    }

    List<Series> parts() {
        return List.of(parts);
    }

    Tuples tuples() {
        Tuples[] sources = Arrays.stream(parts).map(Series::unsorted).toArray(Tuples[]::new);
        long[] tuple = new long[width];
        return parts.length == 1
                ? sources[0]
                : () -> {
                    for (int number = 0; number < sources.length; number++) {
                        long[] next = sources[number].next();
                        if (next == null) {
                            return null;
                        }
                        tuple[0] = next[0];
                        System.arraycopy(next, 1, tuple, 1 + number * PART_WIDTH, widthOf(number));
                    }
                    return tuple;
                };
    }
}
