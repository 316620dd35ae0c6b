package mpj2prv.internal.merge.match;

import java.util.Arrays;
import mpj2prv.internal.runtime.store.BlockStore;
import mpj2prv.internal.runtime.store.Chain;
import mpj2prv.internal.runtime.store.TupleSorter;
import mpj2prv.internal.runtime.store.Tuples;

/** Pairs any number of halves in fixed memory: both sides are sorted by channel, then walked side by side. */
final class SortedPairing implements Pairing {
    // A pair is the send's order, the receive, and the send from its tag on. The rest of the send is as in the receive.
    private static final int SEND = 1 + Half.WIDTH;
    private static final int PAIR_WIDTH = SEND + Half.WIDTH - Half.TAG;

    private final BlockStore store;
    private final int sorterBytes;
    private final TupleSorter tagged;
    private final TupleSorter untagged;
    private final Tuples receives;
    private final AnyTags anyTags;
    private long[] receive;

    SortedPairing(Chain unsorted, BlockStore store, int memoryBytes) {
        this.store = store;
        sorterBytes = memoryBytes / 4;
        tagged = byChannel();
        untagged = byChannel();
        HalfReader.receives(unsorted).forEach(half -> (half[Half.TAG] == Half.ANY_TAG ? untagged : tagged).add(half));
        anyTags = new AnyTags(untagged.sorted(), store, sorterBytes);
        receives = tagged.sorted();
        receive = receives.next();
    }

    private TupleSorter byChannel() {
        return new TupleSorter(store, Half.WIDTH, Half.ORDER + 1, sorterBytes);
    }

    @Override
    public void pair(Tuples unsorted, Pairs pairs) {
        TupleSorter inSendOrder = new TupleSorter(store, PAIR_WIDTH, 1, sorterBytes);
        long[] joined = new long[PAIR_WIDTH];
        join(unsorted, (send, found, at) -> {
            joined[0] = send[Half.ORDER];
            System.arraycopy(found, at, joined, 1, Half.WIDTH);
            System.arraycopy(send, Half.TAG, joined, SEND, PAIR_WIDTH - SEND);
            inSendOrder.add(joined);
        });
        long[] send = new long[Half.WIDTH];
        Tuples rows = inSendOrder.sorted();
        for (long[] row; (row = rows.next()) != null; ) {
            System.arraycopy(row, 1, send, 0, Half.TAG);
            System.arraycopy(row, SEND, send, Half.TAG, PAIR_WIDTH - SEND);
            pairs.pair(send, row, 1);
        }
        inSendOrder.release();
    }

    private void join(Tuples unsorted, Pairs pairs) {
        TupleSorter sortedSends = byChannel();
        unsorted.forEach(sortedSends::add);
        Tuples sends = sortedSends.sorted();
        for (long[] send; (send = sends.next()) != null; ) {
            while (receive != null && compareChannels(receive, send) < 0) {
                receive = receives.next();
            }
            boolean found = receive != null && compareChannels(receive, send) == 0;
            if (anyTags.remain()) {
                anyTags.offer(send, found ? receive : null);
            } else if (found) {
                pairs.pair(send, receive, 0);
            }
            receive = found ? receives.next() : receive;
        }
        sortedSends.release();
        anyTags.settle(pairs);
    }

    private static int compareChannels(long[] a, long[] b) {
        return Arrays.compare(a, 0, Half.CHANNEL_WIDTH, b, 0, Half.CHANNEL_WIDTH);
    }

    @Override
    public void release() {
        tagged.release();
        untagged.release();
    }
}
