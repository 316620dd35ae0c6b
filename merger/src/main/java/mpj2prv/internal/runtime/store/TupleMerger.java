package mpj2prv.internal.runtime.store;

import it.unimi.dsi.fastutil.ints.IntHeapPriorityQueue;

/** Merges sorted streams of tuples; of equal tuples, the earlier stream's comes first. */
public final class TupleMerger implements Tuples {
    private final Tuples[] sources;
    private final long[][] heads;
    private final int keyColumns;
    private final IntHeapPriorityQueue waiting;
    private boolean started;

    public TupleMerger(Tuples[] sources, int keyColumns) {
        this.sources = sources;
        this.keyColumns = keyColumns;
        heads = new long[sources.length][];
        waiting = new IntHeapPriorityQueue(sources.length, this::compare);
        for (int i = 0; i < sources.length; i++) {
            heads[i] = sources[i].next();
            if (heads[i] != null) {
                waiting.enqueue(i);
            }
        }
    }

    private int compare(int a, int b) {
        for (int column = 0; column < keyColumns; column++) {
            if (heads[a][column] != heads[b][column]) {
                return Long.compare(heads[a][column], heads[b][column]);
            }
        }
        return a - b;
    }

    @Override
    public long[] next() {
        if (started && !waiting.isEmpty()) {
            int taken = waiting.firstInt();
            heads[taken] = sources[taken].next();
            if (heads[taken] == null) {
                waiting.dequeueInt();
            } else {
                waiting.changed();
            }
        }
        started = true;
        return waiting.isEmpty() ? null : heads[waiting.firstInt()];
    }
}
