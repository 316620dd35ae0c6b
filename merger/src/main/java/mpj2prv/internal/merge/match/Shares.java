package mpj2prv.internal.merge.match;

import java.util.Arrays;

/**
 * Tells which batch of sends each receive will pair with. Each channel has a list of how many sends it has in which
 * batch, and its receives use those up in turn.
 */
final class Shares {
    /** With a channel of its own, and room for the arrays to double. */
    static final int BYTES_PER_SHARE = 256;

    /** No send is left for the receive. */
    static final int NO_BATCH = -1;

    /** The receive takes any tag, or completed after one that was posted later, so its turn says nothing. */
    static final int OUT_OF_TURN = -2;

    // A slot is a channel's name, its first share that is not used up, its last share, and its latest receive.
    private static final int FIRST = Half.CHANNEL_WIDTH;
    private static final int LAST = FIRST + 1;
    private static final int LATEST_ORDER = FIRST + 2;
    private static final int SLOT_WIDTH = FIRST + 3;

    // A share is known by where it starts. None starts at 0, so that zeros make an empty slot and a list's end.
    private static final int BATCH = 0;
    private static final int SENDS = 1;
    private static final int NEXT = 2;
    private static final int SHARE_WIDTH = 3;

    private long[] slots = new long[16 * SLOT_WIDTH];
    private int mask = 15;
    private int channels;
    private int[] shares = new int[16 * SHARE_WIDTH];
    private int count;

    int count() {
        return count;
    }

    /** Batches must come in order. */
    void addSend(long[] send, int batch) {
        int slot = find(send, 0);
        int last = (int) slots[slot + LAST];
        if (last == 0 || shares[last + BATCH] != batch) {
            last = addShare(send, slot, batch);
        }
        shares[last + SENDS]++;
    }

    private int addShare(long[] send, int slot, int batch) {
        int share = ++count * SHARE_WIDTH;
        shares = share < shares.length ? shares : Arrays.copyOf(shares, 2 * share);
        shares[share + BATCH] = batch;
        int before = (int) slots[slot + LAST];
        slots[slot + LAST] = share;
        if (before != 0) {
            shares[before + NEXT] = share;
            return share;
        }
        System.arraycopy(send, 0, slots, slot, Half.CHANNEL_WIDTH);
        slots[slot + FIRST] = share;
        if (++channels > mask / 4 * 3) {
            grow();
        }
        return share;
    }

    /** Returns a batch, {@link #NO_BATCH} or {@link #OUT_OF_TURN}. */
    int takeFor(long[] receive) {
        int slot = find(receive, 0);
        if (receive[Half.TAG] == Half.ANY_TAG || receive[Half.ORDER] < slots[slot + LATEST_ORDER]) {
            return OUT_OF_TURN;
        }
        if (slots[slot + LAST] != 0) {
            slots[slot + LATEST_ORDER] = receive[Half.ORDER];
        }
        int share = (int) slots[slot + FIRST];
        if (share == 0) {
            return NO_BATCH;
        }
        if (--shares[share + SENDS] == 0) {
            slots[slot + FIRST] = shares[share + NEXT];
        }
        return shares[share + BATCH];
    }

    private void grow() {
        long[] old = slots;
        slots = new long[2 * old.length];
        mask = 2 * mask + 1;
        for (int slot = 0; slot < old.length; slot += SLOT_WIDTH) {
            if (old[slot + LAST] != 0) {
                System.arraycopy(old, slot, slots, find(old, slot), SLOT_WIDTH);
            }
        }
    }

    private int find(long[] half, int at) {
        long tag = half[at + Half.TAG];
        for (int place = Half.channelHash(half, at, tag); ; place++) {
            int slot = (place & mask) * SLOT_WIDTH;
            if (slots[slot + LAST] == 0 || Half.isOnChannel(slots, slot, half, at, tag)) {
                return slot;
            }
        }
    }
}
