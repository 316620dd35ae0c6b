package mpj2prv.internal.analysis.replay;

import mpj2prv.internal.analysis.activity.Activity;
import mpj2prv.internal.analysis.activity.ActivityOutline;
import mpj2prv.internal.analysis.activity.Scope;
import mpj2prv.internal.runtime.store.BlockStore;
import mpj2prv.internal.runtime.store.Series;
import mpj2prv.internal.trace.Span;

/**
 * What a replay to the run's end keeps, on rank 0, so that the report of a range need replay only around that range.
 *
 * <p>Collectives are matched by counting them. So a replay can start or stop only at a <em>clean</em> time, which no collective
 * has entries on both sides of. The critical path is found backwards from the run's end, so the outline also keeps which thread
 * the path is on at the begin of each cell of the {@link ActivityOutline}.
 */
public final class ReplayOutline {
    /** A call needs its messages, their other ends need their own calls, and a probe looks one message further. */
    private static final int WIDENINGS = 4;

    /** A time on the critical path, and the thread that it is on then. */
    record Place(int thread, long time) {}

    private final ActivityOutline grid;
    private final Series collectives;
    private final int[] threadsOnPath;

    /** By cell, the first clean time from its begin on. */
    private final long[] cleanTimes;

    Place endOfPath = new Place(0, 0);
    Replay.Verdict verdict;

    ReplayOutline(Activity activity) {
        grid = activity.outline;
        collectives = new Series(activity.context.store(), BlockStore.Lifetime.BRIEF, 2, 1 << 14);
        threadsOnPath = new int[grid.cells()];
        cleanTimes = new long[grid.cells()];
    }

    /** Notes the first and the last entry of a collective. */
    void noteCollective(long[] entries) {
        collectives.add(entries);
    }

    void notePath(int thread, long begin, long end) {
        for (int cell = grid.cellOf(begin); cell < grid.cells() && grid.beginOf(cell) < end; cell++) {
            threadsOnPath[cell] = grid.beginOf(cell) >= begin ? thread : threadsOnPath[cell];
        }
    }

    void findCleanTimes(int sortBytes) {
        collectives.drain(sortBytes, sorted -> {
            long[] collective = sorted.next();
            for (int cell = 1; cell < cleanTimes.length; cell++) {
                long time = Math.max(cleanTimes[cell - 1], grid.beginOf(cell));
                for (; collective != null && collective[0] < time; collective = sorted.next()) {
                    time = Math.max(time, collective[1] + 1);
                }
                cleanTimes[cell] = time;
            }
        });
    }

    /** Where the critical path is known soon after the scope. */
    Place pathAfter(Scope scope) {
        int cell = grid.cellOf(scope.to) + 1;
        return grid.beginOf(cell) < endOfPath.time ? new Place(threadsOnPath[cell], grid.beginOf(cell)) : endOfPath;
    }

    /** The time whose calls must be replayed for a report of the scope. */
    public Span windowFor(Scope scope) {
        Span wide = new Span(scope.from, grid.beginOf(grid.cellOf(scope.to) + 1) + 1);
        for (int i = 0; i < WIDENINGS; i++) {
            wide = grid.widen(wide);
        }
        long from = 0;
        long to = Span.ALL.to();
        for (long clean : cleanTimes) {
            from = clean <= wide.from() ? clean : from;
            to = clean >= wide.to() ? Math.min(to, clean) : to;
        }
        return new Span(from, to);
    }
}
