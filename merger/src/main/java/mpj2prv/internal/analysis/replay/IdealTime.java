package mpj2prv.internal.analysis.replay;

/**
 * What a thread's {@link IdealClocks} show. Nearly all the time they advance together, and differ from each other just as
 * the partners' clocks do. So they are kept as one number, and an array of differences that the threads share.
 */
final class IdealTime {
    private final long common;

    /** By clock, how far it is ahead of {@link #common}. It never changes. */
    private final long[] ahead;

    private IdealTime(long common, long[] ahead) {
        this.common = common;
        this.ahead = ahead;
    }

    static IdealTime zero(int clocks) {
        return new IdealTime(0, new long[clocks]);
    }

    int clocks() {
        return ahead.length;
    }

    long of(int clock) {
        return common + ahead[clock];
    }

    IdealTime plus(long time) {
        return new IdealTime(common + time, ahead);
    }

    /** Advances each clock by its own time. The array is used up. */
    IdealTime plus(long[] times) {
        long first = times[0];
        boolean isEven = true;
        for (int clock = 0; clock < times.length; clock++) {
            isEven &= times[clock] == first;
            times[clock] += ahead[clock];
        }
        return isEven ? plus(first) : new IdealTime(common, times);
    }

    /** The later time of each clock. */
    IdealTime max(IdealTime other) {
        return other.ahead != ahead ? maxByClock(other) : other.common > common ? other : this;
    }

    private IdealTime maxByClock(IdealTime other) {
        long[] later = new long[ahead.length];
        boolean isOwn = true;
        boolean isOthers = true;
        for (int clock = 0; clock < later.length; clock++) {
            later[clock] = Math.max(of(clock), other.of(clock));
            isOwn &= later[clock] == of(clock);
            isOthers &= later[clock] == other.of(clock);
        }
        return isOthers ? other : isOwn ? this : new IdealTime(0, later);
    }
}
