package mpj2prv.internal.runtime.store;

import java.util.Arrays;
import java.util.function.Supplier;

/** Takes tuples that are sorted by their first column, and sorts those that agree in it by the next columns, stably. */
final class TieSorter implements Tuples {
    /** More ties than this are too many to sort by insertion. */
    private static final int FEW = 64;

    private final Tuples source;
    private final int keyColumns;
    private final Supplier<TupleSorter> sorters;
    private final long[][] ties = new long[FEW][];
    private long[] ahead;
    private int count;
    private int taken;

    // Set while many ties are being given out.
    private TupleSorter sorter;
    private Tuples many;

    TieSorter(Tuples source, int width, int keyColumns, Supplier<TupleSorter> sorters) {
        this.source = source;
        this.keyColumns = keyColumns;
        this.sorters = sorters;
        Arrays.setAll(ties, unused -> new long[width]);
        ahead = source.next();
    }

    @Override
    public long[] next() {
        if (taken < count) {
            return ties[taken++];
        }
        if (many != null) {
            long[] tuple = many.next();
            if (tuple != null) {
                return tuple;
            }
            sorter.release();
            many = null;
        }
        return ahead == null ? null : firstOfNextTies();
    }

    private long[] firstOfNextTies() {
        long key = ahead[0];
        count = 0;
        do {
            if (count == FEW) {
                return firstOfMany(key);
            }
            insert(ahead);
            ahead = source.next();
        } while (ahead != null && ahead[0] == key);
        taken = 1;
        return ties[0];
    }

    private void insert(long[] tuple) {
        long[] copy = ties[count];
        System.arraycopy(tuple, 0, copy, 0, copy.length);
        int at = count++;
        if (at > 0 && precedes(copy, ties[at - 1])) {
            do {
                ties[at] = ties[at - 1];
            } while (--at > 0 && precedes(copy, ties[at - 1]));
            ties[at] = copy;
        }
    }

    private boolean precedes(long[] tuple, long[] other) {
        for (int column = 1; column < keyColumns; column++) {
            if (tuple[column] != other[column]) {
                return tuple[column] < other[column];
            }
        }
        return false;
    }

    private long[] firstOfMany(long key) {
        sorter = sorters.get();
        for (long[] tuple : ties) {
            sorter.add(tuple);
        }
        for (; ahead != null && ahead[0] == key; ahead = source.next()) {
            sorter.add(ahead);
        }
        count = 0;
        many = sorter.sorted();
        return many.next();
    }
}
