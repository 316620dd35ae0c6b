package mpj2prv.internal.verify;

/** Divides a trace's time into windows of equal length. The last also has all that follows. */
public record TimeGrid(long windowLength) {
    /** There must be far more than cores, for a busy phase to be shared out. */
    public static final int WINDOWS = 1024;

    public static TimeGrid upTo(long endTime) {
        return new TimeGrid(endTime / WINDOWS + 1);
    }

    /** {@code guess} saves a division where records come in order. */
    public int windowOf(long time, int guess) {
        long since = time - guess * windowLength;
        return since >= 0 && since < windowLength ? guess : (int) Math.min(WINDOWS - 1, time / windowLength);
    }
}
