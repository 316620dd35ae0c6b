package mpj2prv.internal.formats.paraver;

import java.util.Arrays;
import java.util.function.IntPredicate;

/** Remembers what the eight digits of a usual event type stand for, by their very bytes, and whether its events are wanted. */
final class KnownTypes {
    static final long UNKNOWN = -1;
    static final long UNWANTED = -2;

    private static final int SLOT_BITS = 8;

    private final IntPredicate wanted;

    /** Pairs of eight digits and their meaning. */
    private final long[] entries = new long[2 << SLOT_BITS];

    KnownTypes(IntPredicate wanted) {
        this.wanted = wanted;
        Arrays.fill(entries, UNKNOWN);
    }

    /** Returns the type, or one of the two constants. */
    long find(long digits) {
        int entry = entryOf(digits);
        return entries[entry] == digits ? entries[entry + 1] : UNKNOWN;
    }

    void remember(long digits, long type) {
        entries[entryOf(digits)] = digits;
        entries[entryOf(digits) + 1] = wanted.test((int) type) ? type : UNWANTED;
    }

    private static int entryOf(long digits) {
        return 2 * (int) ((digits * 0x9E37_79B9_7F4A_7C15L) >>> -SLOT_BITS);
    }
}
