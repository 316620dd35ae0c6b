package mpj2prv.internal.analysis.report;

import java.util.ArrayList;
import java.util.List;
import mpj2prv.internal.analysis.activity.Activity;
import mpj2prv.internal.analysis.activity.ThreadLog;
import mpj2prv.internal.analysis.activity.ThreadTable;
import mpj2prv.internal.analysis.activity.Traffic;
import mpj2prv.internal.runtime.job.ChainExchange;
import mpj2prv.internal.runtime.ranks.Ranks;
import mpj2prv.internal.runtime.store.BlockStore;
import mpj2prv.internal.runtime.store.Series;

/** The rows that only the CSV files need, and that grow with the threads. They travel to rank 0 through the store. */
final class CsvRows {
    // The columns of one thread's line of a table.
    static final int THREAD = 0;
    static final int KEY = 1;
    static final int COUNT = 2;
    static final int INCLUSIVE = 3;
    static final int EXCLUSIVE = 4;

    private static final int BLOCK_BYTES = 1 << 14;

    /** As {@link Traffic} gives them. */
    final Series pairs;

    /** By dimension, in the order of the threads. */
    final List<Series> byThread = new ArrayList<>();

    private final Activity activity;
    private final boolean wanted;

    CsvRows(Activity activity, boolean wanted) {
        this.activity = activity;
        this.wanted = wanted;
        pairs = newSeries(Traffic.WIDTH);
        activity.vocabulary.dimensions().forEach(unused -> byThread.add(newSeries(EXCLUSIVE + 1)));
    }

    private Series newSeries(int width) {
        return new Series(activity.context.store(), BlockStore.Lifetime.BRIEF, width, BLOCK_BYTES);
    }

    void addPair(long[] pair) {
        if (wanted) {
            pairs.add(pair);
        }
    }

    /** All ranks call this together. */
    void gather() {
        if (!wanted) {
            return;
        }
        Ranks ranks = activity.context.ranks();
        for (int thread = activity.firstThreadOf(ranks.rank());
                thread < activity.firstThreadOf(ranks.rank() + 1);
                thread++) {
            activity.logOf(thread).ifPresent(this::add);
        }
        ChainExchange.collect(
                ranks,
                index -> (index == byThread.size() ? pairs : byThread.get(index)).blocks(),
                rank -> rank == 0 ? 0 : byThread.size() + 1);
    }

    private void add(ThreadLog log) {
        for (int dimension = 0; dimension < byThread.size(); dimension++) {
            for (ThreadTable.KeyTime time : log.timesBy(dimension)) {
                byThread.get(dimension)
                        .add(new long[] {log.thread, time.key, time.count, time.inclusive, time.exclusive});
            }
        }
    }
}
