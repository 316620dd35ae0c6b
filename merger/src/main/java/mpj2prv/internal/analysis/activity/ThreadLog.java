package mpj2prv.internal.analysis.activity;

import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import mpj2prv.internal.runtime.store.Series;

/** What one thread did during the whole trace, packed in the store, and its sums within the scope. */
public final class ThreadLog {
    // The columns of one end of a message. The partner's time is that of the send, or for a send that of the posting.
    public static final int TIME = 0;
    public static final int PARTNER = 1;
    public static final int PARTNER_TIME = 2;
    public static final int BYTES = 3;
    /** Of a send: how long after it the data had left. Of a posting: 1 if the sender may have waited for it. */
    public static final int EXTRA = 4;

    /** From this size on, a blocking send waits for its receive even on an ideal network, as in Dimemas. */
    public static final long LEAST_RENDEZVOUS_BYTES = 1 << 15;

    static final int SERIES = 6;

    public final int thread;
    public final Contexts contexts;
    public final ThreadTimes times = new ThreadTimes();
    public Series sends;
    public final Series arrivals;
    public final Series postings;

    /** By dimension; null where the thread has no such events. */
    public final ThreadTable[] tables;

    final Series steps;
    final Series running;
    final Series untraced;

    ThreadLog(int thread, Contexts contexts, int dimensions, IntFunction<Series> ofWidth) {
        this.thread = thread;
        this.contexts = contexts;
        tables = new ThreadTable[dimensions];
        sends = ofWidth.apply(EXTRA + 1);
        arrivals = ofWidth.apply(PARTNER_TIME + 1);
        postings = ofWidth.apply(EXTRA + 1);
        steps = ofWidth.apply(Steps.WIDTH);
        running = ofWidth.apply(2);
        untraced = ofWidth.apply(2);
    }

    /** Whether a sender that blocks could have had to wait for the receive's posting. */
    public static boolean mayAwaitPosting(long bytes, long sent, long left, long posted) {
        return bytes >= LEAST_RENDEZVOUS_BYTES || (posted > sent && posted < left);
    }

    /** The times of the keys that occur within the scope, in order of key. */
    public List<ThreadTable.KeyTime> timesBy(int dimension) {
        return tables[dimension] == null
                ? List.of()
                : tables[dimension].tallies().stream()
                        .filter(time -> time.count + time.inclusive > 0)
                        .sorted(Comparator.comparingLong(time -> time.key))
                        .toList();
    }

    public Steps steps() {
        return new Steps(steps.unsorted(), times.lastTime);
    }

    /** The stretches in which the thread did useful work. */
    public Stretches running() {
        return new Stretches(running.unsorted());
    }

    /** The stretches in which tracing was off. */
    public Stretches untraced() {
        return new Stretches(untraced.unsorted());
    }

    private List<Series> series() {
        return List.of(sends, arrivals, postings, steps, running, untraced);
    }

    void putBuffersAway() {
        series().forEach(Series::blocks);
    }

    void release() {
        series().forEach(Series::release);
    }
}
