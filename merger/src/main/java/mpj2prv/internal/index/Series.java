package mpj2prv.internal.index;

import java.util.function.Consumer;
import mpj2prv.internal.store.BlockStore;
import mpj2prv.internal.store.Chain;
import mpj2prv.internal.store.RowReader;
import mpj2prv.internal.store.RowSorter;
import mpj2prv.internal.store.RowWriter;
import mpj2prv.internal.store.Rows;

/** The records of one layer and band while they wait for their tree: packed in memory, or spilled. */
final class Series {
    // The columns of a waiting state or event. A message has its logical send first, then the columns of its table.
    static final int TIME = 0;
    static final int THREAD = 1;
    static final int VALUE = 2;
    static final int LENGTH = 3;

    private static final int SORT_BYTES = 16 << 20;

    private final BlockStore store;
    private final Chain chain;
    private final RowWriter writer;
    private final int width;
    private long latest;
    private boolean sorted = true;

    Series(BlockStore store, int width, int blockBytes) {
        this.store = store;
        this.width = width;
        chain = store.newChain(BlockStore.Lifetime.UNTIL_WRITTEN);
        writer = new RowWriter(chain, width, blockBytes);
    }

    static int width(long layer) {
        return layer == Layer.MESSAGES ? 1 + Table.MESSAGE_COLUMNS : layer == Layer.STATES ? LENGTH + 1 : VALUE + 1;
    }

    void add(long[] row) {
        sorted &= row[TIME] >= latest;
        latest = row[TIME];
        writer.add(row);
    }

    long bytes() {
        return chain.bytes();
    }

    /** Gives up the rows in order of time, and those of one time in the order of the file. */
    void drain(Consumer<Rows> reader) {
        writer.flush();
        Rows rows = new RowReader(chain, width);
        if (sorted) {
            reader.accept(rows);
        } else {
            RowSorter sorter = new RowSorter(store, width, 1, SORT_BYTES);
            for (long[] row; (row = rows.next()) != null; ) {
                sorter.add(row);
            }
            reader.accept(sorter.sorted());
            sorter.release();
        }
        chain.release();
    }
}
