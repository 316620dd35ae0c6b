package mpj2prv.internal.formats.paraver.write;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.Serializable;
import java.util.Arrays;
import mpj2prv.internal.runtime.ranks.Ranks;
import mpj2prv.internal.runtime.store.TupleSorter;
import mpj2prv.internal.runtime.threads.Budget;
import mpj2prv.internal.trace.segments.RankSegments;

/**
 * Cuts the output into windows of about equal volume, and deals them out: in each round, every rank takes
 * {@link #perRank} in a row. A cut is a place in the output's order, so even a flood at one instant can be divided.
 *
 * @param shareBytes of the items that a rank gets in a round
 * @param cuts where each window ends
 */
@SuppressWarnings("ArrayRecordComponent") // An inner loop reads the cuts, and nothing compares them.
record Windows(int rounds, int perRank, long shareBytes, long[] cuts) implements Serializable {
    static final int TIME = 0;
    static final int RUN_ORDER = 1;
    static final int OFFSET = 2;
    static final int CUT_WIDTH = RankSegments.SAMPLE_WIDTH;

    /** Enough windows to even out the threads' work in a round; more would only leave the caches. */
    private static final int ROUND_BYTES_PER_THREAD = 1 << 20;

    /** Ranks wait for each other after every round, and shorter ones would differ more in length. */
    private static final int LEAST_ROUND_BYTES = 2 << 20;

    private static final int LEAST_WINDOWS_PER_THREAD = 3;

    /** A window is held as items three times over, and twice as text of several times that size. */
    private static final int MEMORY_PER_WINDOW_BYTE = 16;
    /** The formatter keeps this much room at the end of both texts, however small the window. */
    private static final int MEMORY_PER_WINDOW = 3 << 16;

    /** All ranks call this together. */
    static Windows of(Ranks ranks, RankSegments segments) {
        LongArrayList samples = LongArrayList.wrap(segments.samples());
        ranks.sendToRoot(segments.samples(), more -> samples.addElements(samples.size(), more));
        return ranks.share(() -> cut(samples, segments, ranks.size()));
    }

    private static Windows cut(LongArrayList samples, RankSegments segments, int ranks) {
        Budget budget = segments.agreedBudget();
        int count = samples.size() / CUT_WIDTH;
        long bytes = (long) count * segments.sampleBytes();
        long perRankInAll = bytes / segments.windowBytes() / ranks + 1;
        int roundBytes = Math.max(ROUND_BYTES_PER_THREAD, LEAST_ROUND_BYTES / budget.threads());
        int wanted = Math.max(LEAST_WINDOWS_PER_THREAD, roundBytes / segments.windowBytes());
        // The write queue has the last quarter. Where windows must be large, some threads go without one.
        long affordable = budget.workingBytes()
                / 4
                * 3
                / ((long) MEMORY_PER_WINDOW_BYTE * segments.windowBytes() + MEMORY_PER_WINDOW);
        int threads = Budget.clamp(affordable, 1, budget.threads());
        int most = Budget.clamp(affordable / threads, 1, wanted);
        long perThread = (perRankInAll + threads - 1) / threads;
        int rounds = (int) ((perThread + most - 1) / most);
        int perRank = (int) ((perThread + rounds - 1) / rounds) * threads;
        int windows = rounds * perRank * ranks;

        // The sort is stable, and each segment's samples come by offset.
        long[] order = TupleSorter.order(samples.elements(), count, CUT_WIDTH, TIME, OFFSET);
        long[] cuts = new long[windows * CUT_WIDTH];
        Arrays.fill(cuts, Long.MAX_VALUE);
        for (int window = 0; window < windows - 1 && count > 0; window++) {
            int sample = (int) order[(int) ((window + 1L) * count / windows)];
            samples.getElements(sample * CUT_WIDTH, cuts, window * CUT_WIDTH, CUT_WIDTH);
        }
        return new Windows(rounds, perRank, bytes / rounds / ranks, cuts);
    }
}
