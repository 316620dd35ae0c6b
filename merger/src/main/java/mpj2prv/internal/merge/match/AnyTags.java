package mpj2prv.internal.merge.match;

import java.util.Arrays;
import mpj2prv.internal.runtime.store.BlockStore;
import mpj2prv.internal.runtime.store.PagedLongs;
import mpj2prv.internal.runtime.store.TupleSorter;
import mpj2prv.internal.runtime.store.Tuples;

/**
 * Adds the receives of any tag to a {@link SortedPairing}. They belong to several channels at once, which sorting
 * cannot express. So the other receives are laid out as one queue per channel, and each send in its turn takes the head
 * of its queue, or the next receive of any tag if that was posted earlier.
 */
final class AnyTags {
    // An offer is the send's receiver, context and order, which it is sorted by, then its queue and the send itself.
    private static final int ORDER = 2;
    private static final int QUEUE = 3;
    private static final int SEND = 4;
    private static final int WIDTH = SEND + Half.WIDTH;
    /** Stands where the sender of a queue's next receive would. */
    private static final long END = -1;

    private final BlockStore store;
    private final int sorterBytes;
    private final Tuples wildcards;
    private final long[] offer = new long[WIDTH];
    private final long[] receive = new long[Half.WIDTH];
    private long[] wildcard;
    private TupleSorter offers;
    /** Each queue is the place of its head, its receives, and {@link #END}. */
    private PagedLongs queues;

    /** {@code wildcards} are sorted by channel and order. */
    AnyTags(Tuples wildcards, BlockStore store, int sorterBytes) {
        this.wildcards = wildcards;
        this.store = store;
        this.sorterBytes = sorterBytes;
        wildcard = wildcards.next();
    }

    boolean remain() {
        return wildcard != null;
    }

    /** Sends come by channel, each with the receive that it would get were there none of any tag, or null. */
    void offer(long[] send, long[] ownReceive) {
        if (offers == null) {
            offers = new TupleSorter(store, WIDTH, ORDER + 1, sorterBytes / 2);
            queues = new PagedLongs(store, sorterBytes / 2);
            startQueue();
        } else if (!Half.isOnChannel(offer, SEND, send, 0, send[Half.TAG])) {
            queues.add(END);
            startQueue();
        }
        for (int column = 0; ownReceive != null && column < Half.WIDTH; column++) {
            queues.add(ownReceive[column]);
        }
        System.arraycopy(send, Half.RECEIVER, offer, 0, ORDER);
        offer[ORDER] = send[Half.ORDER];
        System.arraycopy(send, 0, offer, SEND, Half.WIDTH);
        offers.add(offer);
    }

    private void startQueue() {
        offer[QUEUE] = queues.size();
        queues.add(queues.size() + 1);
    }

    /** Pairs all that one task has offered. */
    void settle(Pairing.Pairs pairs) {
        if (offers == null) {
            return;
        }
        queues.add(END);
        long[] send = new long[Half.WIDTH];
        Tuples rows = offers.sorted();
        for (long[] next; (next = rows.next()) != null; ) {
            System.arraycopy(next, SEND, send, 0, Half.WIDTH);
            settle(send, next[QUEUE], pairs);
        }
        queues.release();
        offers.release();
        offers = null;
    }

    private void settle(long[] send, long queue, Pairing.Pairs pairs) {
        while (wildcard != null && compareAllButTags(wildcard, send) < 0) {
            wildcard = wildcards.next();
        }
        long head = queues.get(queue);
        boolean hasOwn = queues.get(head) != END;
        if (wildcard != null
                && compareAllButTags(wildcard, send) == 0
                && (!hasOwn || wildcard[Half.ORDER] < queues.get(head + Half.ORDER))) {
            pairs.pair(send, wildcard, 0);
            wildcard = wildcards.next();
        } else if (hasOwn) {
            for (int column = 0; column < Half.WIDTH; column++) {
                receive[column] = queues.get(head + column);
            }
            queues.set(queue, head + Half.WIDTH);
            pairs.pair(send, receive, 0);
        }
    }

    private static int compareAllButTags(long[] a, long[] b) {
        return Arrays.compare(a, 0, Half.TAG, b, 0, Half.TAG);
    }
}
