package mpj2prv.internal.match;

import java.util.Arrays;
import mpj2prv.internal.store.BlockStore;
import mpj2prv.internal.store.Chain;
import mpj2prv.internal.store.RowReader;
import mpj2prv.internal.store.RowSorter;
import mpj2prv.internal.store.Rows;

/** Pairs any number of halves in fixed memory: both sides are sorted by channel, then walked side by side. */
final class SortedPairing implements Pairing {
    private static final int PAIR_WIDTH = 1 + Half.RECEIVE_WIDTH + 3;

    private final BlockStore store;
    private final int sorterBytes;
    private final RowSorter sortedReceives;
    private final Rows receives;
    private long[] receive;

    SortedPairing(Chain unsorted, BlockStore store, int memoryBytes) {
        this.store = store;
        sorterBytes = memoryBytes / 3;
        sortedReceives = sort(new RowReader(unsorted, Half.RECEIVE_WIDTH), Half.RECEIVE_WIDTH);
        receives = sortedReceives.sorted();
        receive = receives.next();
    }

    /** A receive of any tag belongs to several channels at once, which sorting cannot express. */
    static boolean canPair(Chain receives) {
        Rows rows = new RowReader(receives, Half.RECEIVE_WIDTH);
        for (long[] row; (row = rows.next()) != null; ) {
            if (row[Half.TAG] == Half.ANY_TAG) {
                return false;
            }
        }
        return true;
    }

    private RowSorter sort(Rows halves, int width) {
        RowSorter sorter = new RowSorter(store, width, Half.ORDER + 1, sorterBytes);
        for (long[] half; (half = halves.next()) != null; ) {
            sorter.add(half);
        }
        return sorter;
    }

    @Override
    public void pair(Rows unsorted, Pairs pairs) {
        RowSorter sortedSends = sort(unsorted, Half.SEND_WIDTH);
        RowSorter inSendOrder = new RowSorter(store, PAIR_WIDTH, 1, sorterBytes);
        long[] joined = new long[PAIR_WIDTH];
        Rows sends = sortedSends.sorted();
        for (long[] send; (send = sends.next()) != null; ) {
            while (receive != null && compareChannels(receive, send) < 0) {
                receive = receives.next();
            }
            if (receive != null && compareChannels(receive, send) == 0) {
                joined[0] = send[Half.ORDER];
                System.arraycopy(receive, 0, joined, 1, Half.RECEIVE_WIDTH);
                System.arraycopy(send, Half.LOGICAL, joined, 1 + Half.RECEIVE_WIDTH, 3);
                inSendOrder.add(joined);
                receive = receives.next();
            }
        }
        sortedSends.release();
        long[] send = new long[Half.SEND_WIDTH];
        Rows rows = inSendOrder.sorted();
        for (long[] row; (row = rows.next()) != null; ) {
            System.arraycopy(row, 1 + Half.RECEIVE_WIDTH, send, Half.LOGICAL, 3);
            pairs.pair(send, row, 1);
        }
        inSendOrder.release();
    }

    private static int compareChannels(long[] a, long[] b) {
        return Arrays.compare(a, 0, Half.CHANNEL_WIDTH, b, 0, Half.CHANNEL_WIDTH);
    }

    @Override
    public void release() {
        sortedReceives.release();
    }
}
