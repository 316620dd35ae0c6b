package mpj2prv.internal.runtime.numbers;

import java.util.Arrays;

/** Stable least-significant-digit sort of unsigned keys. Holds its scratch space, so keep one per thread. */
public final class RadixSort {
    /** The counters of a digit this wide, and the lines they scatter to, still fit the inner caches. */
    private static final int MAX_DIGIT_BITS = 12;

    private final int[] starts = new int[1 << MAX_DIGIT_BITS];
    private long[] spare = new long[0];

    /**
     * Sorts by the {@code bits} bits above {@code lowBit}; the bits below travel along as payload.
     *
     * @return the sorted keys, perhaps in another array; {@code keys} must not be used again
     */
    public long[] sort(long[] keys, int count, int lowBit, int bits) {
        if (bits == 0 || count < 2) {
            return keys;
        }
        if (spare.length < keys.length) {
            spare = new long[keys.length];
        }
        int passes = (bits + MAX_DIGIT_BITS - 1) / MAX_DIGIT_BITS;
        int digitBits = (bits + passes - 1) / passes;
        long[] from = keys;
        for (int done = 0; done < bits; done += digitBits) {
            int mask = (1 << Math.min(digitBits, bits - done)) - 1;
            countDigits(from, count, lowBit + done, mask);
            long[] to = spare;
            scatter(from, to, count, lowBit + done, mask);
            spare = from;
            from = to;
        }
        return from;
    }

    private void countDigits(long[] keys, int count, int shift, int mask) {
        int[] counts = starts;
        Arrays.fill(counts, 0, mask + 1, 0);
        for (int i = 0; i < count; i++) {
            counts[(int) (keys[i] >>> shift) & mask]++;
        }
        int start = 0;
        for (int digit = 0; digit <= mask; digit++) {
            int size = counts[digit];
            counts[digit] = start;
            start += size;
        }
    }

    private void scatter(long[] from, long[] to, int count, int shift, int mask) {
        int[] next = starts;
        for (int i = 0; i < count; i++) {
            long key = from[i];
            to[next[(int) (key >>> shift) & mask]++] = key;
        }
    }

    /** How many bits hold the unsigned value. */
    public static int bitsOf(long value) {
        return Long.SIZE - Long.numberOfLeadingZeros(value);
    }
}
