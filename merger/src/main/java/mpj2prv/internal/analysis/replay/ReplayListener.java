package mpj2prv.internal.analysis.replay;

import mpj2prv.internal.analysis.activity.ThreadTimes;

/**
 * Receives, on rank 0, each single wait and each piece of the critical path. The timeline draws them; a report only
 * sums them.
 */
public interface ReplayListener {
    ReplayListener NONE = new ReplayListener() {};

    /** {@code partnerTime} is when the partner began the call that ended the wait. */
    default void waited(int thread, long from, long to, Lateness lateness, int partner, long partnerTime) {}

    default void onPath(int thread, long begin, long end) {}

    /** Receives the totals at the end, indexed by thread. */
    default void summed(ThreadTimes[] times) {}
}
