package mpj2prv.internal.analysis.replay;

/**
 * What a thread's {@link IdealClocks} show. Nearly all the time they advance together, and differ from each other just as the
 * partners' clocks do. So they are kept as one number, and an array of differences that the threads share.
 */
final class IdealTime {
    long common;

    /** By clock, how far it is ahead of {@link #common}. The array is replaced, and never changed. */
    long[] ahead;

    IdealTime(long common, long[] ahead) {
        this.common = common;
        this.ahead = ahead;
    }

    IdealTime copy() {
        return new IdealTime(common, ahead);
    }

    int clocks() {
        return ahead.length;
    }

    long of(int clock) {
        return common + ahead[clock];
    }

    void advance(long time) {
        common += time;
    }

    /** Advances each clock by its own time. The array is used up. */
    void advance(long[] times) {
        long first = times[0];
        boolean isEven = true;
        for (int clock = 0; clock < times.length; clock++) {
            isEven &= times[clock] == first;
            times[clock] += ahead[clock];
        }
        if (isEven) {
            common += first;
        } else {
            ahead = times;
        }
    }

    /** Sets each clock to the later of its own time and another thread's. */
    void catchUp(IdealTime other) {
        catchUp(other.common, other.ahead);
    }

    /** The same for a {@link CallEntry}, which holds the two parts itself. */
    void catchUp(long itsCommon, long[] itsAhead) {
        if (itsAhead == ahead) {
            common = Math.max(common, itsCommon);
        } else {
            catchUpByClock(itsCommon, itsAhead);
        }
    }

    private void catchUpByClock(long itsCommon, long[] itsAhead) {
        long[] later = new long[ahead.length];
        boolean isOwn = true;
        boolean isOthers = true;
        for (int clock = 0; clock < later.length; clock++) {
            long other = itsCommon + itsAhead[clock];
            later[clock] = Math.max(of(clock), other);
            isOwn &= later[clock] == of(clock);
            isOthers &= later[clock] == other;
        }
        if (isOthers) {
            common = itsCommon;
            ahead = itsAhead;
        } else if (!isOwn) {
            common = 0;
            ahead = later;
        }
    }
}
