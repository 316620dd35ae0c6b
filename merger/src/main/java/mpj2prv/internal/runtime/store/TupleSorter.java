package mpj2prv.internal.runtime.store;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import mpj2prv.internal.runtime.numbers.RadixSort;

/** Stable sort of any number of tuples by their first columns, in fixed memory: sorted batches, then a merge. */
public final class TupleSorter {
    private static final int BLOCK_BYTES = 1 << 14;
    private static final int INDEX_BITS = 32;

    private final BlockStore store;
    private final int width;
    private final int keyColumns;
    private final int batchRows;
    private final int mergeWidth;
    private List<Chain> batches = new ArrayList<>();
    private long[] cells = new long[0];
    private int count;

    public TupleSorter(BlockStore store, int width, int keyColumns, int memoryBytes) {
        this.store = store;
        this.width = width;
        this.keyColumns = keyColumns;
        batchRows = Math.max(2, memoryBytes / ((width + 2) * Long.BYTES));
        mergeWidth = Math.max(2, memoryBytes / BLOCK_BYTES);
    }

    public void add(long[] tuple) {
        if (count == batchRows) {
            batches.add(save(sortedBatch()));
            count = 0;
        }
        if (count * width == cells.length) {
            cells = Arrays.copyOf(cells, width * Math.min(batchRows, Math.max(16, 4 * count)));
        }
        System.arraycopy(tuple, 0, cells, width * count++, width);
    }

    /** Ends the adding. Call {@link #release} when done with the tuples. */
    public Tuples sorted() {
        if (batches.isEmpty()) {
            return sortedBatch();
        }
        batches.add(save(sortedBatch()));
        cells = new long[0];
        while (batches.size() > mergeWidth) {
            List<Chain> merged = new ArrayList<>();
            for (int from = 0; from < batches.size(); from += mergeWidth) {
                List<Chain> group = batches.subList(from, Math.min(from + mergeWidth, batches.size()));
                merged.add(save(merge(group)));
                group.forEach(Chain::release);
            }
            batches = merged;
        }
        return merge(batches);
    }

    public void release() {
        for (Chain batch : batches) {
            batch.release();
        }
    }

    private Tuples merge(List<Chain> chains) {
        Tuples[] sources = new Tuples[chains.size()];
        for (int i = 0; i < sources.length; i++) {
            sources[i] = new TupleReader(chains.get(i), width);
        }
        return new TupleMerger(sources, keyColumns);
    }

    private Chain save(Tuples tuples) {
        Chain chain = store.newChain(BlockStore.Lifetime.BRIEF);
        TupleWriter writer = new TupleWriter(chain, width, BLOCK_BYTES);
        tuples.forEach(writer::add);
        writer.flush();
        return chain;
    }

    private Tuples sortedBatch() {
        long[] order = order(cells, count, width, 0, keyColumns);
        long[] tuple = new long[width];
        return new Tuples() {
            private int taken;

            @Override
            public long[] next() {
                if (taken == count) {
                    return null;
                }
                System.arraycopy(cells, width * (int) order[taken++], tuple, 0, width);
                return tuple;
            }
        };
    }

    /** Sorts a table by a range of its columns. The low halves of the result are the tuple numbers, in order. */
    public static long[] order(long[] cells, int count, int width, int fromColumn, int toColumn) {
        long[] keys = new long[count];
        for (int i = 0; i < count; i++) {
            keys[i] = i;
        }
        RadixSort sorter = count < 2 ? null : new RadixSort();
        for (int column = toColumn - 1; column >= fromColumn && sorter != null; column--) {
            long least = Long.MAX_VALUE;
            long most = Long.MIN_VALUE;
            for (int i = 0; i < count; i++) {
                least = Math.min(least, cells[i * width + column]);
                most = Math.max(most, cells[i * width + column]);
            }
            int bits = RadixSort.bitsOf(most - least);
            for (int shift = 0; shift < bits; shift += INDEX_BITS) {
                for (int i = 0; i < count; i++) {
                    int index = (int) keys[i];
                    keys[i] = ((cells[index * width + column] - least) >>> shift << INDEX_BITS) | index;
                }
                keys = sorter.sort(keys, count, INDEX_BITS, Math.min(INDEX_BITS, bits - shift));
            }
        }
        return keys;
    }
}
