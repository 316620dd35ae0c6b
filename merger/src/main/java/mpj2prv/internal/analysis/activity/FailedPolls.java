package mpj2prv.internal.analysis.activity;

import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;

/**
 * One thread's polls that found nothing. The tracer records only the time of the first and, at the poll that succeeds, their number
 * and total time. Each sort of poll has a count of its own.
 *
 * <p>If no other call lies in between, the thread has waited in a loop, and the poll that succeeds takes that time over. Otherwise
 * the thread went on with other things, and the polls' time is taken to be spread evenly over its work.
 */
final class FailedPolls {
    /** If less than this passes between two failed polls, the loop does nothing else. */
    private static final long MOST_NANOS_BETWEEN_POLLS = 2_000;

    private final ThreadLog log;
    private final ThreadStates states;
    private final ActivityOutline outline;

    /** By the event type that counts them. */
    private final Int2LongOpenHashMap firstTimes = new Int2LongOpenHashMap(1);

    /** It comes just before their number. */
    long totalTime;

    private long scatteredUntil;

    FailedPolls(ThreadLog log, ThreadStates states, ActivityOutline outline) {
        this.log = log;
        this.states = states;
        this.outline = outline;
    }

    void begin(int type, long time) {
        firstTimes.put(type, time);
    }

    /** Returns from when the thread has waited for the poll that succeeds at that time. Its call before ended at {@code callBefore}. */
    long end(int type, long time, long count, long callBefore) {
        long first = firstTimes.containsKey(type) ? firstTimes.remove(type) : Math.max(0, time - totalTime);
        long inPolls = Math.min(totalTime, time - first);
        totalTime = 0;
        outline.noteWhole(first, time);
        if (first >= callBefore) {
            return states.takeBack(
                    (time - first - inPolls) / count < MOST_NANOS_BETWEEN_POLLS ? first : time - inPolls, time);
        }
        long from = Math.max(first, scatteredUntil);
        if (time > from && inPolls > 0) {
            log.add(ThreadLog.Track.SCATTERED_POLLS, new long[] {
                from, time - from, (long) (Phases.ALL_POLLING * ((double) inPolls / (double) (time - first)))
            });
            scatteredUntil = time;
        }
        return time;
    }
}
