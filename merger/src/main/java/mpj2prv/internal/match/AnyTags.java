package mpj2prv.internal.match;

import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import mpj2prv.internal.store.BlockStore;
import mpj2prv.internal.store.RowSorter;
import mpj2prv.internal.store.Rows;

/**
 * Adds the receives of any tag to a {@link SortedPairing}. They belong to several channels at once, which sorting
 * cannot express. So each send comes here with the receive that its own tag would give it, and where a receive of any
 * tag was posted earlier, that one wins and the displaced one waits for the tag's next send.
 */
final class AnyTags {
    // A row is: the send's receiver, context and order; its tag, times and actor; then the receive, if it has one.
    private static final int ORDER = 2;
    private static final int TAG = 3;
    private static final int TIMES = 4;
    private static final int RECEIVE = 7;
    private static final int WIDTH = RECEIVE + Half.RECEIVE_WIDTH;
    private static final long NO_RECEIVE = -1;

    private final BlockStore store;
    private final int sorterBytes;
    private final Rows wildcards;
    private final long[] row = new long[WIDTH];
    private final Long2ObjectOpenHashMap<Deque<long[]>> displaced = new Long2ObjectOpenHashMap<>();
    private long[] wildcard;
    private RowSorter offers;

    /** {@code wildcards} are sorted by channel and order. */
    AnyTags(Rows wildcards, BlockStore store, int sorterBytes) {
        this.wildcards = wildcards;
        this.store = store;
        this.sorterBytes = sorterBytes;
        wildcard = wildcards.next();
    }

    boolean remain() {
        return wildcard != null;
    }

    /** {@code receive} may be null. */
    void offer(long[] send, long[] receive) {
        offers = offers == null ? new RowSorter(store, WIDTH, ORDER + 1, sorterBytes) : offers;
        System.arraycopy(send, Half.RECEIVER, row, 0, ORDER);
        row[ORDER] = send[Half.ORDER];
        row[TAG] = send[Half.TAG];
        System.arraycopy(send, Half.LOGICAL, row, TIMES, RECEIVE - TIMES);
        row[RECEIVE + Half.SENDER] = send[Half.SENDER];
        row[RECEIVE + Half.ORDER] = NO_RECEIVE;
        if (receive != null) {
            System.arraycopy(receive, 0, row, RECEIVE, Half.RECEIVE_WIDTH);
        }
        offers.add(row);
    }

    /** Pairs all that one task has offered. */
    void settle(Pairing.Pairs pairs) {
        if (offers == null) {
            return;
        }
        long[] send = new long[Half.SEND_WIDTH];
        Rows rows = offers.sorted();
        for (long[] offer; (offer = rows.next()) != null; ) {
            if (offer[0] != send[Half.RECEIVER] || offer[1] != send[Half.CONTEXT]) {
                displaced.clear();
            }
            send[Half.SENDER] = offer[RECEIVE + Half.SENDER];
            System.arraycopy(offer, 0, send, Half.RECEIVER, ORDER);
            send[Half.ORDER] = offer[ORDER];
            System.arraycopy(offer, TIMES, send, Half.LOGICAL, RECEIVE - TIMES);
            settle(send, offer, pairs);
        }
        displaced.clear();
        offers.release();
        offers = null;
    }

    private void settle(long[] send, long[] offer, Pairing.Pairs pairs) {
        while (wildcard != null && compareAllButTags(wildcard, send) < 0) {
            wildcard = wildcards.next();
        }
        boolean hasOwn = offer[RECEIVE + Half.ORDER] != NO_RECEIVE;
        Deque<long[]> waiting = displaced.get(offer[TAG]);
        long[] first = waiting != null && !waiting.isEmpty() ? waiting.peek() : hasOwn ? offer : null;
        boolean wildcardWins = wildcard != null
                && compareAllButTags(wildcard, send) == 0
                && (first == null || wildcard[Half.ORDER] < first[RECEIVE + Half.ORDER]);
        if (hasOwn && (wildcardWins || first != offer)) {
            displaced
                    .computeIfAbsent(offer[TAG], unused -> new ArrayDeque<long[]>(1))
                    .add(offer.clone());
        }
        if (wildcardWins) {
            pairs.pair(send, wildcard, 0);
            wildcard = wildcards.next();
        } else if (first != null) {
            pairs.pair(send, first == offer ? offer : waiting.poll(), RECEIVE);
        }
    }

    private static int compareAllButTags(long[] a, long[] b) {
        return Arrays.compare(a, 0, Half.TAG, b, 0, Half.TAG);
    }
}
