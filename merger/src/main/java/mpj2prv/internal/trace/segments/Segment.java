package mpj2prv.internal.trace.segments;

import mpj2prv.internal.runtime.store.Chain;

/** The items of one bundle of tasks, sorted by time. In a merged run, each task is a bundle. Each block's stamp is its base time.
 *
 * @param order breaks ties between segments, so that the output does not depend on which worker made them
 * @param firstRow the row of the bundle's first thread */
public record Segment(long order, int firstRow, Chain blocks) {
    /** A task's segments, in the order that their items of equal time are written. */
    public enum Kind {
        MAIN(1),
        /** Items that arrived after later ones had been stored. */
        LATE(2),
        MESSAGES(3),
        LATE_MESSAGES(4);

        private final int place;

        Kind(int place) {
            this.place = place;
        }

        long orderIn(int task, int lane) {
            return ((long) KINDS_PER_TASK * task + place) * Lane.MOST + lane;
        }
    }

    private static final int KINDS_PER_TASK = 8;

    /** The first task of the segment's bundle. */
    int task() {
        return (int) (order / Lane.MOST / KINDS_PER_TASK);
    }

    boolean holdsMessages() {
        return order == Kind.MESSAGES.orderIn(task(), 0) || order == Kind.LATE_MESSAGES.orderIn(task(), 0);
    }
}
