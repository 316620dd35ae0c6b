package mpj2prv.internal.runtime.store;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import mpj2prv.internal.runtime.threads.Budget;

/**
 * Tuples whose first column is a time, and which mostly come in its order. They wait packed in memory, or spilled.
 * Where time steps back, a new sorted stretch begins, and merging those is far cheaper than a sort.
 */
public final class Series {
    // The stamps of blocks, which keep their meaning when blocks move to another series or rank.
    private static final long BEGINS_STRETCH = 1;
    private static final long UNSORTED = 2;

    /** Each stretch takes a block at least, so short ones would fill the memory with addresses. */
    private static final int LEAST_TUPLES_PER_STRETCH = 64;

    private static final int FREE_STRETCHES = 4;
    private static final int LARGEST_BLOCK_BYTES = 1 << 14;

    private final BlockStore store;
    private final Chain chain;
    private final int width;
    private final int blockBytes;
    private TupleWriter writer;
    private long latest;
    private long tuples;
    private long stretches;
    private boolean inStretches = true;
    private TupleSorter sorter;

    public Series(BlockStore store, BlockStore.Lifetime lifetime, int width, int blockBytes) {
        this.store = store;
        this.width = width;
        this.blockBytes = blockBytes;
        chain = store.newChain(lifetime);
    }

    /** A size of block that lets this many series be filled at once. */
    public static int blockBytes(Budget budget, long count) {
        return Budget.clamp(budget.workingBytes() / 4 / (count + 1), 1 << 10, LARGEST_BLOCK_BYTES);
    }

    public void add(long[] tuple) {
        if (writer == null || (tuple[0] < latest && inStretches)) {
            beginStretch();
        }
        latest = tuple[0];
        tuples++;
        writer.add(tuple);
    }

    private void beginStretch() {
        writer = writer == null ? new TupleWriter(chain, width, blockBytes) : writer;
        inStretches = stretches++ < FREE_STRETCHES + tuples / LEAST_TUPLES_PER_STRETCH;
        writer.startBlock(inStretches ? BEGINS_STRETCH : UNSORTED);
    }

    /** Puts what is buffered into the chain, and gives the buffer up. */
    public Chain blocks() {
        if (writer != null) {
            writer.flush();
            writer = null;
        }
        return chain;
    }

    /** Moves the other's tuples behind these. */
    public void takeOver(Series other) {
        blocks().takeOver(other.blocks());
    }

    public long bytes() {
        return chain.bytes();
    }

    /** The tuples as they came. */
    public Tuples unsorted() {
        return new TupleReader(blocks(), width);
    }

    /** The tuples by their first columns, and equal ones as they came. Call {@link #release} when done with them. */
    public Tuples sorted(int keyColumns, int sortBytes) {
        Supplier<TupleSorter> sorters = () -> new TupleSorter(store, width, keyColumns, sortBytes);
        Optional<Tuples> merged = merged(sortBytes / LARGEST_BLOCK_BYTES);
        if (merged.isPresent()) {
            return keyColumns == 1 ? merged.get() : new TieSorter(merged.get(), width, keyColumns, sorters);
        }
        sorter = sorters.get();
        unsorted().forEach(sorter::add);
        chain.release();
        return sorter.sorted();
    }

    private Optional<Tuples> merged(int mostStretches) {
        List<Tuples> sources = new ArrayList<>();
        int count = blocks().blocks();
        for (int first = 0, end = 1; first < count; first = end++) {
            if (chain.stamp(first) == UNSORTED || sources.size() > mostStretches) {
                return Optional.empty();
            }
            while (end < count && chain.stamp(end) == 0) {
                end++;
            }
            sources.add(new TupleReader(chain, width, first, end));
        }
        return Optional.of(sources.size() == 1 ? sources.get(0) : new TupleMerger(sources.toArray(Tuples[]::new), 1));
    }

    /**
     * These tuples as a series that came in order of time, and so can be read as it is, any number of times. This one
     * is used up.
     */
    public Series inOrder(int sortBytes) {
        if (blocks().blocks() == 0 || IntStream.range(1, chain.blocks()).allMatch(block -> chain.stamp(block) == 0)) {
            return this;
        }
        Series copy = new Series(store, BlockStore.Lifetime.UNTIL_WRITTEN, width, blockBytes);
        drain(sortBytes, tuples -> tuples.forEach(copy::add));
        copy.blocks();
        return copy;
    }

    /** Gives up the tuples in order of time, and those of one time as they came. */
    public void drain(int sortBytes, Consumer<Tuples> reader) {
        reader.accept(sorted(1, sortBytes));
        release();
    }

    /** Leaves it empty, and ready to be filled again. */
    public void release() {
        blocks().release();
        tuples = 0;
        stretches = 0;
        inStretches = true;
        if (sorter != null) {
            sorter.release();
            sorter = null;
        }
    }
}
