package mpj2prv.internal.merge.match;

import java.util.Arrays;
import mpj2prv.internal.runtime.store.Chain;
import mpj2prv.internal.runtime.store.TupleSorter;
import mpj2prv.internal.runtime.store.Tuples;

/** Pairs in memory, with one queue of receives per channel. */
final class QueuePairing implements Pairing {
    static final int BYTES_PER_RECEIVE = (Half.WIDTH + 4) * Long.BYTES;

    private static final int WIDTH = Half.WIDTH;
    private static final int NONE = -1;

    private long[] cells = new long[0];
    private int[] next = new int[0];

    /** Open addressing. Per channel: its last receive, which also holds its name, and its first unpaired one. */
    private int[] tails = new int[0];

    private int[] heads = new int[0];
    private int mask;
    private int channels;
    private boolean anyTag;

    void load(Chain receives) {
        int count = Math.toIntExact(HalfReader.count(receives));
        if (next.length < count) {
            cells = new long[Math.multiplyExact(count + count / 8, WIDTH)];
            next = new int[count + count / 8];
        }
        Tuples rows = HalfReader.receives(receives);
        anyTag = false;
        for (int i = 0; i < count; i++) {
            load(rows.next(), i);
        }
        boolean inOrder = true;
        clear(64);
        for (int i = 0; i < count; i++) {
            inOrder &= enqueue(i);
        }
        if (!inOrder) {
            // Receives are found when they complete, but pair in the order they were posted.
            long[] order = TupleSorter.order(cells, count, WIDTH, Half.ORDER, Half.ORDER + 1);
            clear(mask + 1);
            for (int i = 0; i < count; i++) {
                enqueue((int) order[i]);
            }
        }
    }

    private void load(long[] row, int index) {
        System.arraycopy(row, 0, cells, index * WIDTH, WIDTH);
        anyTag |= row[Half.TAG] == Half.ANY_TAG;
    }

    private void clear(int size) {
        tails = new int[size];
        heads = new int[size];
        Arrays.fill(tails, NONE);
        Arrays.fill(heads, NONE);
        mask = size - 1;
        channels = 0;
    }

    /** Returns whether it was posted after those that its queue already holds. */
    private boolean enqueue(int receive) {
        int slot = find(cells, receive * WIDTH, cells[receive * WIDTH + Half.TAG]);
        int tail = tails[slot];
        next[receive] = NONE;
        tails[slot] = receive;
        if (tail != NONE) {
            next[tail] = receive;
            return order(tail) < order(receive);
        }
        heads[slot] = receive;
        if (++channels > mask / 2) {
            grow();
        }
        return true;
    }

    private void grow() {
        int[] oldTails = tails;
        int[] oldHeads = heads;
        clear(2 * oldTails.length);
        for (int old = 0; old < oldTails.length; old++) {
            if (oldTails[old] != NONE) {
                int slot = find(cells, oldTails[old] * WIDTH, cells[oldTails[old] * WIDTH + Half.TAG]);
                tails[slot] = oldTails[old];
                heads[slot] = oldHeads[old];
                channels++;
            }
        }
    }

    private long order(int receive) {
        return cells[receive * WIDTH + Half.ORDER];
    }

    private int find(long[] half, int at, long tag) {
        for (int slot = Half.channelHash(half, at, tag) & mask; ; slot = (slot + 1) & mask) {
            int known = tails[slot] * WIDTH;
            if (known < 0 || Half.isOnChannel(cells, known, half, at, tag)) {
                return slot;
            }
        }
    }

    @Override
    public void pair(Tuples sends, Pairs pairs) {
        for (long[] send; (send = sends.next()) != null; ) {
            pair(send, pairs);
        }
    }

    void pair(long[] send, Pairs pairs) {
        int slot = find(send, 0, send[Half.TAG]);
        if (anyTag) {
            int wild = find(send, 0, Half.ANY_TAG);
            if (heads[wild] != NONE && (heads[slot] == NONE || order(heads[wild]) < order(heads[slot]))) {
                slot = wild;
            }
        }
        int receive = heads[slot];
        if (receive != NONE) {
            heads[slot] = next[receive];
            pairs.pair(send, cells, receive * WIDTH);
        }
    }

    @Override
    public void release() {
        // The arrays serve the worker's next group.
    }
}
