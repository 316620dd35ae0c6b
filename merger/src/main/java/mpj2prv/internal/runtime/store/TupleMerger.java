package mpj2prv.internal.runtime.store;

import java.util.Arrays;

/** Merges sorted streams of tuples; of equal tuples, the earlier stream's comes first. */
public final class TupleMerger implements Tuples {
    private final Tuples[] sources;
    private final long[][] heads;
    private final int keyColumns;

    // A heap of the sources that have more, beside the first column of their heads, which decides nearly every
    // comparison.
    private final int[] heap;
    private final long[] keys;
    private int size;
    private boolean started;

    public TupleMerger(Tuples[] sources, int keyColumns) {
        this.sources = sources;
        this.keyColumns = keyColumns;
        heads = new long[sources.length][];
        heap = new int[sources.length];
        keys = new long[sources.length];
        for (int source = 0; source < sources.length; source++) {
            heads[source] = sources[source].next();
            if (heads[source] != null) {
                heap[size] = source;
                keys[size++] = heads[source][0];
            }
        }
        for (int at = size / 2 - 1; at >= 0; at--) {
            sink(at, heap[at], keys[at]);
        }
    }

    private boolean precedes(long key, int source, long otherKey, int other) {
        if (key != otherKey) {
            return key < otherKey;
        }
        int order = Arrays.compare(heads[source], 1, keyColumns, heads[other], 1, keyColumns);
        return order == 0 ? source < other : order < 0;
    }

    private void sink(int from, int source, long key) {
        int at = from;
        for (int child = 2 * at + 1; child < size; child = 2 * at + 1) {
            if (child + 1 < size && precedes(keys[child + 1], heap[child + 1], keys[child], heap[child])) {
                child++;
            }
            if (precedes(key, source, keys[child], heap[child])) {
                break;
            }
            heap[at] = heap[child];
            keys[at] = keys[child];
            at = child;
        }
        heap[at] = source;
        keys[at] = key;
    }

    @Override
    public long[] next() {
        if (started && size > 0) {
            int taken = heap[0];
            long[] head = sources[taken].next();
            heads[taken] = head;
            if (head != null) {
                sink(0, taken, head[0]);
            } else if (--size > 0) {
                sink(0, heap[size], keys[size]);
            }
        }
        started = true;
        return size == 0 ? null : heads[heap[0]];
    }
}
