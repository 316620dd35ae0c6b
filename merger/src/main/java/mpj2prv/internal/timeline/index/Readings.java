package mpj2prv.internal.timeline.index;

import java.util.Arrays;

/**
 * When each thread last read its counters. A reading tells of the time since then, which where counter sets take turns
 * is shorter than the time since the last reading of its own type. Folds share it, each for its own threads.
 */
final class Readings {
    private static final long NEVER = -1;

    private final long[] latest;
    private final long[] before;

    Readings(int threads) {
        latest = new long[threads];
        Arrays.fill(latest, NEVER);
        before = latest.clone();
    }

    /** Notes a reading, and returns the length of the time that it tells of. */
    long read(int thread, long time) {
        if (time != latest[thread]) {
            // In an unsorted trace the reading before is not known yet, and the one of the same type must do.
            before[thread] = time < latest[thread] ? 0 : latest[thread];
            latest[thread] = time;
        }
        return before[thread] == NEVER ? 0 : time - before[thread];
    }
}
