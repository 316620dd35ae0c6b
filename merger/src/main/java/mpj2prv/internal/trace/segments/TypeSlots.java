package mpj2prv.internal.trace.segments;

import it.unimi.dsi.fastutil.ints.IntList;

/**
 * Short numbers for the event types that are known before translation, the same on every rank. They halve the size
 * of an event, and let its type be printed from a table.
 */
public final class TypeSlots {
    public static final int COUNT = 1 << 12;

    /** The slot of every other type, which is then stored in full. */
    public static final int OTHER = 0;

    private final int[] types = new int[COUNT];

    /** The most frequent types should come first. */
    public TypeSlots(IntList known) {
        for (int i = 0; i < Math.min(known.size(), COUNT / 2); i++) {
            types[find(known.getInt(i))] = known.getInt(i);
        }
    }

    public int slotOf(int type) {
        int slot = find(type);
        return types[slot] == 0 ? OTHER : slot;
    }

    /** 0 for an unused slot. */
    public int typeIn(int slot) {
        return types[slot];
    }

    private int find(int type) {
        int slot = (type * 0x9E3779B9) >>> 20;
        while (slot == OTHER || (types[slot] != type && types[slot] != 0)) {
            slot = (slot + 1) & (COUNT - 1);
        }
        return slot;
    }
}
