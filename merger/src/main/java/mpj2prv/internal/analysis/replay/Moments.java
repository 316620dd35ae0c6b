package mpj2prv.internal.analysis.replay;

import it.unimi.dsi.fastutil.HashCommon;

/**
 * The moments of one section that have been offered or asked for, and that not all partners have taken yet. Every
 * message passes through here several times, so this is a hash table of its own, which looks a moment up once for each
 * link and makes no object for it. A slot is valid until a moment is looked up, offered or counted.
 */
final class Moments {
    private static final int FIRST_SLOTS = 1 << 9;
    private static final long FREE = 0;

    private long[] keys = new long[FIRST_SLOTS];

    /** The call that has offered the moment, or null. */
    private CallEntry[] entries = new CallEntry[FIRST_SLOTS];

    /** How often it has been offered, less how often it has been taken. */
    private int[] untaken = new int[FIRST_SLOTS];

    /** The threads that wait for it, or null. */
    private Waiter[] waiters = new Waiter[FIRST_SLOTS];

    private int size;

    /** A list of waiting threads. */
    record Waiter(Player player, Waiter next) {}

    /** The slot of the moment that a link of a {@link Script} names. It is made if there is none. */
    int slotOf(int thread, long time, int flags) {
        long key = HashCommon.mix(thread + 1L) + ((flags & Script.PROGRESS) == 0 ? time : ~time);
        return slotOf(key == FREE ? 1 : key);
    }

    private int slotOf(long key) {
        if (2 * size > keys.length) {
            grow();
        }
        int slot = homeOf(key);
        while (keys[slot] != key && keys[slot] != FREE) {
            slot = following(slot);
        }
        size += keys[slot] == FREE ? 1 : 0;
        keys[slot] = key;
        return slot;
    }

    /** Null until the moment has been offered. */
    CallEntry entry(int slot) {
        return entries[slot];
    }

    /** Returns the threads that have waited for it, or null. */
    Waiter offer(int slot, CallEntry entry) {
        Waiter waiting = waiters[slot];
        entries[slot] = entry;
        waiters[slot] = null;
        count(slot, 1);
        return waiting;
    }

    void await(int slot, Player player) {
        waiters[slot] = new Waiter(player, waiters[slot]);
    }

    /** Changes how often the moment is still to be taken, and forgets it once nobody needs it. */
    void count(int slot, int change) {
        untaken[slot] += change;
        if (untaken[slot] == 0 && waiters[slot] == null) {
            remove(slot);
        }
    }

    /** A search ends at a free slot, so those that follow move up where the gap would hide them. */
    private void remove(int slot) {
        int gap = slot;
        for (int next = following(gap); keys[next] != FREE; next = following(next)) {
            if (((next - homeOf(keys[next])) & (keys.length - 1)) >= ((next - gap) & (keys.length - 1))) {
                keys[gap] = keys[next];
                set(gap, entries[next], untaken[next], waiters[next]);
                gap = next;
            }
        }
        keys[gap] = FREE;
        set(gap, null, 0, null);
        size--;
    }

    private void set(int slot, CallEntry entry, int itsUntaken, Waiter waiting) {
        entries[slot] = entry;
        untaken[slot] = itsUntaken;
        waiters[slot] = waiting;
    }

    private int homeOf(long key) {
        return (int) ((key * 0x9E37_79B9_7F4A_7C15L) >>> Integer.SIZE) & (keys.length - 1);
    }

    private int following(int slot) {
        return (slot + 1) & (keys.length - 1);
    }

    private void grow() {
        long[] oldKeys = keys;
        CallEntry[] oldEntries = entries;
        int[] oldUntaken = untaken;
        Waiter[] oldWaiters = waiters;
        keys = new long[2 * oldKeys.length];
        entries = new CallEntry[keys.length];
        untaken = new int[keys.length];
        waiters = new Waiter[keys.length];
        size = 0;
        for (int old = 0; old < oldKeys.length; old++) {
            if (oldKeys[old] != FREE) {
                set(slotOf(oldKeys[old]), oldEntries[old], oldUntaken[old], oldWaiters[old]);
            }
        }
    }
}
