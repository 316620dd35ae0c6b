package mpj2prv.internal.edit.clocks;

import mpj2prv.internal.runtime.threads.Budget;

/**
 * Divides a run's time into periods whose forward shifts can be found side by side. It assumes that no shift exceeds the slack, so that
 * only the jumps within {@link #reach} before some time have any effect after it.
 *
 * <p>A period's sweep begins two reaches early, without knowing the shifts that came before. If it finds the same jumps in the second of those
 * as the period before did, then it goes on just as one sweep of the whole run would. It also looks a little beyond its end, for the sends of
 * messages that run backwards.
 */
record Periods(int count, long length, long slack) {
    private static final int MOST_PERIODS = 256;

    /** Shorter periods would mostly repeat each other's work. */
    private static final int LEAST_REACHES = 4;

    /** They depend on the trace alone, and not on the ranks or threads. */
    static Periods of(long endTime, long slack) {
        int count = Budget.clamp(endTime / slack / Jumps.REACH_PER_SHIFT / LEAST_REACHES, 1, MOST_PERIODS);
        return new Periods(count, endTime / count + 1, slack);
    }

    Periods asOne() {
        return new Periods(1, Long.MAX_VALUE, slack);
    }

    private long reach() {
        return Jumps.REACH_PER_SHIFT * slack;
    }

    /** The period that keeps a jump of that time. */
    int of(long time) {
        return Budget.clamp(time / length, 0, count - 1);
    }

    /** The first of the periods whose sweeps need a message. */
    int firstFor(long earlierEnd) {
        return of(earlierEnd - 2 * slack);
    }

    int lastFor(long earlierEnd) {
        return count == 1 ? 0 : of(earlierEnd + 2 * reach());
    }

    /** Whether the time lies in the last reach before the period's begin. */
    boolean leadsInto(int period, long time) {
        return count > 1 && of(time) == period - 1 && of(time + reach()) == period;
    }
}
