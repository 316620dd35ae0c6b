package mpj2prv.internal.analysis.replay;

import mpj2prv.internal.runtime.store.Chain;

/**
 * The calls of one thread that involve others, and the links from each call to the sends and postings of its partners.
 */
record Script(Chain calls, Chain links) {
    // The columns of a call. A send or receive outside any call counts as a call of no length.
    static final int BEGIN = 0;
    static final int LENGTH = 1;
    static final int CONTEXT = 2;
    static final int DETAIL = 3;
    /** All time outside MPI until the call, within the scope. */
    static final int OUTSIDE = 4;

    static final int OUTSIDE_REPEATING = 5;
    /** The context of the longest stretch outside MPI since the call before. */
    static final int WORK = 6;

    static final int LINKS = 7;
    static final int CALL_WIDTH = 8;

    /** The detail of a wait that completes the thread's oldest immediate collective. */
    static final long ENDS_COLLECTIVE = 1;

    // The columns of a link. It names a moment by its thread and time: a send or a posting.
    static final int TIME = 0;
    static final int THREAD = 1;
    static final int FLAGS = 2;
    static final int LINK_WIDTH = 3;

    /** The moment is the call's own, and one partner will ask for it. These links come first. */
    static final int OFFERS = 1;

    /** This call consumes a send or posting that another thread offered. */
    static final int TAKES = 2;

    /** Even on an ideal network, the call cannot end before the moment. */
    static final int DEPENDS = 4;

    // If the moment came after the call's begin, the call waited.
    static final int AWAITS_SENDER = 8;
    static final int AWAITS_RECEIVER = 16;
}
