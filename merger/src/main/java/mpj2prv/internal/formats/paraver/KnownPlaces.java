package mpj2prv.internal.formats.paraver;

import mpj2prv.internal.runtime.bytes.Bytes;
import mpj2prv.internal.runtime.bytes.Unchecked;
import mpj2prv.internal.runtime.numbers.RadixSort;

/**
 * Remembers what a line's {@code cpu:application:task:thread:} stands for, by its very bytes. Those are half of a usual
 * line's fields, and a trace has few different ones.
 */
final class KnownPlaces {
    static final int UNKNOWN = -1;

    private static final int FIELDS = 4;
    private static final int MOST_SLOT_BITS = 15;
    private static final long ONES = 0x0101_0101_0101_0101L;

    // An entry: the first eight bytes, which is the shortest place, then up to seven more, the CPU and the thread.
    private static final int REST = 1;
    private static final int CPU = 2;
    private static final int THREAD = 3;
    private static final int WIDTH = 4;

    private final int slotBits;
    private final long[] entries;

    KnownPlaces(int threads) {
        slotBits = Math.min(MOST_SLOT_BITS, RadixSort.bitsOf(threads) + 4);
        entries = new long[WIDTH << slotBits];
    }

    /** The bytes up to and with the fourth colon, or 16 if that is too long to remember. */
    static int length(byte[] text, int at) {
        long before = Long.bitCount(colons(Unchecked.getLong(text, at)));
        long colonsBeforeEachByte =
                colons(Unchecked.getLong(text, at + Long.BYTES)) * (ONES << Byte.SIZE) + before * ONES;
        long beyond = (colonsBeforeEachByte + (0x80 - FIELDS) * ONES) & (ONES << 7);
        return Long.BYTES + (Long.numberOfTrailingZeros(beyond) >>> 3);
    }

    /** Marks each byte that has the two bits which tell a colon from the digits. Other text matches no entry anyway. */
    private static long colons(long word) {
        return (word >>> 3) & (word >>> 1) & ONES;
    }

    /** Returns an entry, or {@link #UNKNOWN}. */
    int find(byte[] text, int at, int length) {
        long first = Unchecked.getLong(text, at);
        long rest = Bytes.lowBytes(Unchecked.getLong(text, at + Long.BYTES), length - Long.BYTES);
        int entry = entryOf(first, rest);
        return entries[entry] == first && entries[entry + REST] == rest && first != 0 ? entry : UNKNOWN;
    }

    long cpu(int entry) {
        return entries[entry + CPU];
    }

    int thread(int entry) {
        return (int) entries[entry + THREAD];
    }

    /** The place must be valid, and all digits and colons. */
    void remember(byte[] text, int at, long cpu, long thread) {
        int length = length(text, at);
        if (length < 2 * Long.BYTES) {
            long first = Unchecked.getLong(text, at);
            long rest = Bytes.lowBytes(Unchecked.getLong(text, at + Long.BYTES), length - Long.BYTES);
            int entry = entryOf(first, rest);
            entries[entry] = first;
            entries[entry + REST] = rest;
            entries[entry + CPU] = cpu;
            entries[entry + THREAD] = thread;
        }
    }

    private int entryOf(long first, long rest) {
        return (int) (((first + 31 * rest) * 0x9E37_79B9_7F4A_7C15L) >>> -slotBits) * WIDTH;
    }
}
