package mpj2prv.internal.edit;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import mpj2prv.internal.store.Chain;
import mpj2prv.internal.store.RowReader;
import mpj2prv.internal.store.Rows;

/**
 * The forward shifts of one task's threads. A shift starts at the receive that needs it and then fades, by 1 ns in
 * 64, so that the intervals after it keep nearly their length. A jump's height is its shift plus the fading since
 * time 0: the highest jump so far is then always the one in force.
 */
final class Jumps {
    static final int TASK = 0;
    static final int THREAD = 1;
    static final int TIME = 2;
    static final int HEIGHT = 3;
    static final int WIDTH = 4;

    private static final int FADING_BITS = 6;

    private final LongArrayList times = new LongArrayList();
    private final LongArrayList heights = new LongArrayList();
    private final int[] firstOfThread;

    /** The rows are sorted, and each thread's heights rise. */
    Jumps(Chain rows, int threads) {
        firstOfThread = new int[threads + 1];
        Rows reader = new RowReader(rows, WIDTH);
        for (long[] row; (row = reader.next()) != null; ) {
            times.add(row[TIME]);
            heights.add(row[HEIGHT]);
            firstOfThread[(int) row[THREAD] + 1]++;
        }
        for (int thread = 0; thread < threads; thread++) {
            firstOfThread[thread + 1] += firstOfThread[thread];
        }
    }

    static long heightOf(long time, long shift) {
        return shift + (time >> FADING_BITS);
    }

    static long shiftOf(long time, long height) {
        return Math.max(0, height - (time >> FADING_BITS));
    }

    long move(int thread, long time) {
        int found = Arrays.binarySearch(times.elements(), firstOfThread[thread], firstOfThread[thread + 1], time);
        int latest = found >= 0 ? found : -found - 2;
        return latest < firstOfThread[thread] ? time : time + shiftOf(time, heights.getLong(latest));
    }
}
