package mpj2prv.internal.analysis.replay;

import mpj2prv.internal.analysis.activity.Scope;

/**
 * A thread's entry into a call, as a partner that depends on it sees it. Nearly every call makes one, and they decide how often
 * the collector stops all threads. So whatever seldom changes is shared with the thread's other entries.
 *
 * @param offset how far the thread's clock is ahead of the common one
 * @param idealCommon with {@code idealAhead}, the thread's {@link IdealTime}
 * @param inCalls as in {@link Spent}
 */
@SuppressWarnings("ArrayRecordComponent") // Entries are never compared.
record CallEntry(
        int thread,
        long time,
        long end,
        long offset,
        int context,
        long idealCommon,
        long[] idealAhead,
        long inCalls,
        BetweenCalls between,
        Past past) {

    long commonTime() {
        return time - offset;
    }

    Spent spent(Scope focus) {
        return between.spent(focus.overlap(0, time), inCalls, past.waited());
    }
}
