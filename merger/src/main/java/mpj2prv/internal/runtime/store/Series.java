package mpj2prv.internal.runtime.store;

import java.util.function.Consumer;
import mpj2prv.internal.runtime.base.Budget;

/** Tuples whose first column is a time, and which mostly come in its order. They wait packed in memory, or spilled. */
public final class Series {
    private final BlockStore store;
    private final Chain chain;
    private final TupleWriter writer;
    private final int width;
    private long latest;
    private boolean sorted = true;

    public Series(BlockStore store, BlockStore.Lifetime lifetime, int width, int blockBytes) {
        this.store = store;
        this.width = width;
        chain = store.newChain(lifetime);
        writer = new TupleWriter(chain, width, blockBytes);
    }

    /** A size of block that lets this many series be filled at once. */
    public static int blockBytes(Budget budget, long count) {
        return Budget.clamp(budget.workingBytes() / 4 / (count + 1), 1 << 10, 1 << 14);
    }

    /** Whether a tuple of this time would keep it in order. */
    public boolean accepts(long time) {
        return time >= latest;
    }

    public void add(long[] tuple) {
        sorted &= tuple[0] >= latest;
        latest = tuple[0];
        writer.add(tuple);
    }

    public long bytes() {
        return chain.bytes();
    }

    /** The tuples as they came. */
    public Tuples unsorted() {
        writer.flush();
        return new TupleReader(chain, width);
    }

    /** Gives up the tuples in order of time, and those of one time as they came. */
    public void drain(int sortBytes, Consumer<Tuples> reader) {
        Tuples tuples = unsorted();
        if (sorted) {
            reader.accept(tuples);
        } else {
            TupleSorter sorter = new TupleSorter(store, width, 1, sortBytes);
            for (long[] tuple; (tuple = tuples.next()) != null; ) {
                sorter.add(tuple);
            }
            reader.accept(sorter.sorted());
            sorter.release();
        }
        release();
    }

    public void release() {
        chain.release();
    }
}
