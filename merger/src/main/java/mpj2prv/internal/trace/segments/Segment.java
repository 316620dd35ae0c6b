package mpj2prv.internal.trace.segments;

import mpj2prv.internal.runtime.store.Chain;

/**
 * Items of one task, sorted by time. Each block's stamp is its base time.
 *
 * @param order breaks ties between segments, so that the output does not depend on who translated what
 * @param firstRow of the task
 */
public record Segment(long order, int firstRow, Chain blocks) {
    /** A task's segments, in the order that their items of equal time are written. */
    public enum Kind {
        /** Calls that a cut opens again at its start. */
        OPENING(0),
        MAIN(1),
        /** What came to light after later items had been stored. */
        LATE(2),
        MESSAGES(3),
        LATE_MESSAGES(4),
        /** Calls that a cut closes at its end. */
        CLOSING(5);

        private final int place;

        Kind(int place) {
            this.place = place;
        }

        long orderIn(int task, int lane) {
            return ((long) KINDS_PER_TASK * task + place) * Lane.MOST + lane;
        }
    }

    private static final int KINDS_PER_TASK = 8;

    int task() {
        return (int) (order / Lane.MOST / KINDS_PER_TASK);
    }

    boolean holdsMessages() {
        return order == Kind.MESSAGES.orderIn(task(), 0) || order == Kind.LATE_MESSAGES.orderIn(task(), 0);
    }
}
