package mpj2prv.internal.timeline.index;

import mpj2prv.internal.runtime.threads.Budget;

/**
 * How an index divides threads and records.
 *
 * @param bandBits each 2^bandBits neighbouring threads have trees of their own, so that rows off screen cost nothing
 * @param groupBits if not 0, nodes have a second summary that adds up each 2^groupBits threads, for when there are more
 *     threads than pixels
 */
public record IndexShape(int threads, int bandBits, int groupBits, int leafRecords) {
    /** Few enough groups that each gets a row of pixels. */
    public static final int MOST_GROUPS = 512;

    private static final int MOST_BANDS = 64;
    private static final int LEAST_LEAF_RECORDS = 1 << 12;
    private static final int LEAF_RECORDS_PER_THREAD = 256;
    private static final int MOST_LEAF_RECORDS = 1 << 16;

    static IndexShape of(int threads) {
        int bandBits = bitsToFold(threads, MOST_BANDS);
        int leafRecords =
                Budget.clamp((long) LEAF_RECORDS_PER_THREAD << bandBits, LEAST_LEAF_RECORDS, MOST_LEAF_RECORDS);
        return new IndexShape(threads, bandBits, bitsToFold(threads, MOST_GROUPS), leafRecords);
    }

    /** The least n for which {@code count} things make at most {@code most} sets of 2^n. */
    public static int bitsToFold(int count, int most) {
        return Integer.SIZE - Integer.numberOfLeadingZeros((count - 1) / most);
    }

    /** Messages join threads of any two bands, so their trees divide the time instead. */
    int trees(long layer) {
        return layer == Layer.MESSAGES ? MOST_BANDS : band(threads - 1) + 1;
    }

    int band(int thread) {
        return thread >> bandBits;
    }

    int firstThread(int band) {
        return band << bandBits;
    }

    int threadsOf(int band) {
        return Math.min(1 << bandBits, threads - firstThread(band));
    }
}
