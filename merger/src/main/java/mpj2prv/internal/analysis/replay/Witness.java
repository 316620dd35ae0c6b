package mpj2prv.internal.analysis.replay;

import mpj2prv.internal.analysis.activity.ThreadTimes;

/** Hears, on rank 0, what a report only adds up. */
public interface Witness {
    Witness NONE = new Witness() {};

    /** {@code partnerTime} is when the partner began the call that ended the wait. */
    default void waited(int thread, long from, long to, Blame.Lateness lateness, int partner, long partnerTime) {}

    default void onPath(int thread, long begin, long end) {}

    /** By thread. */
    default void summed(ThreadTimes[] times) {}
}
