package mpj2prv.internal.analysis.account;

import java.util.Arrays;
import java.util.List;

/** What a thread did from the end of one wait for its team until the next, by the cause that it gives to those who wait for it. */
final class BusyRun {
    static final List<Cause> CAUSES = List.of(
            Cause.THREAD_IMBALANCE,
            Cause.TASK_SHORTAGE,
            Cause.SERIAL_IN,
            Cause.THREAD_LOCK,
            Cause.IO,
            Cause.FLUSH,
            Cause.OFFLOAD,
            Cause.THREAD_OVERHEAD);

    long begin;
    long end;

    /** The longest wait that it has caused so far. */
    long delay;

    // By cause: the time, and the longest phase with its site.
    final long[] times = new long[CAUSES.size()];
    final long[] longestBegins = new long[times.length];
    final long[] longestEnds = new long[times.length];
    final int[] sites = new int[times.length];

    void start(long time) {
        begin = time;
        end = time;
        delay = 0;
        Arrays.fill(times, 0);
    }

    void add(Cause cause, int site, long from, long to) {
        int index = CAUSES.indexOf(cause);
        if (times[index] == 0 || to - from > longestEnds[index] - longestBegins[index]) {
            longestBegins[index] = from;
            longestEnds[index] = to;
            sites[index] = site;
        }
        times[index] += to - from;
        end = to;
    }

    long overlap(long from, long to) {
        return Math.max(0, Math.min(to, end) - Math.max(from, begin));
    }
}
