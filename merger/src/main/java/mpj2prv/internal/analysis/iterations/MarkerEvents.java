package mpj2prv.internal.analysis.iterations;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import mpj2prv.internal.analysis.activity.Scope;
import mpj2prv.internal.analysis.activity.ThreadTimes;
import mpj2prv.internal.trace.Fold;
import mpj2prv.internal.trace.Records;

/** The fold that finds the events of {@code -marker} on the first thread that has any. */
final class MarkerEvents implements Fold {
    static final int NO_THREAD = Integer.MAX_VALUE;

    int thread = NO_THREAD;

    private final int type;
    private final Scope scope;
    private final LongList begins = new LongArrayList();

    /** The time of the latest event if its value is 0, or else -1. */
    private long closedAt;

    MarkerEvents(int type, Scope scope) {
        this.type = type;
        this.scope = scope;
    }

    @Override
    public void accept(Records record) {
        while (record.next()) {
            boolean matters =
                    record.kind() == Records.EVENTS && record.thread() <= thread && scope.hasThread(record.thread());
            for (int event = 0; matters && event < record.events(); event++) {
                if (record.type(event) == type) {
                    add(record.thread(), record.time(), record.value(event));
                }
            }
        }
    }

    private void add(int marked, long time, long value) {
        if (marked < thread) {
            begins.clear();
            thread = marked;
        }
        closedAt = value == 0 ? time : -1;
        if (value != 0) {
            begins.add(time);
        }
    }

    /** Each marker whose value is not 0 begins an iteration. The last ends at a 0 or, without that, where the program's work ends. */
    LongList bounds(ThreadTimes times) {
        if (!begins.isEmpty()) {
            long last = begins.getLong(begins.size() - 1);
            begins.add(
                    closedAt >= 0
                            ? closedAt
                            : times.beginOfFinalize > last ? times.beginOfFinalize : Math.max(last, times.lastTime));
        }
        return begins;
    }
}
