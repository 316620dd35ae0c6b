package mpj2prv.internal.analysis.account;

/** Divides a wait among the things that made its cause late, in proportion to their excess. The parts add up exactly. */
public final class Excess {
    /** A smaller part of the excess is taken for noise, and goes to the largest. */
    private static final int LEAST_PART = 12;

    private Excess() {}

    /** Replaces the first {@code count} excesses by their shares of the wait. If none is positive, the first gets all. */
    public static void share(long wait, long[] excesses, int count) {
        long sum = 0;
        int largest = 0;
        for (int i = 0; i < count; i++) {
            excesses[i] = Math.max(0, excesses[i]);
            sum += excesses[i];
            largest = excesses[i] > excesses[largest] ? i : largest;
        }
        long left = wait;
        for (int i = 0; i < count; i++) {
            boolean counts = i != largest && excesses[i] > sum / LEAST_PART;
            excesses[i] = counts ? (long) ((double) wait * (double) excesses[i] / (double) sum) : 0;
            left -= excesses[i];
        }
        excesses[largest] = left;
    }
}
