package mpj2prv.internal.analysis.replay;

import mpj2prv.internal.runtime.store.Chain;

/**
 * The calls of one thread in one section that involve others, and the links from each call to the moments of its partners. A moment is
 * a send, the posting of a receive, or the first call after some time. The first row of the calls is no call: it gives the section's
 * begin and length, and the sums up to there.
 */
record Script(Chain calls, Chain links) {
    // The columns of a call. A send or receive outside any call counts as a call of no length.
    static final int BEGIN = 0;
    static final int LENGTH = 1;
    static final int CONTEXT = 2;
    static final int DETAIL = 3;

    /** The {@link Cause} of the call's time after its wait, and above its lowest byte the threads that lose the call's time. */
    static final int REST = 4;

    /** The site of the longest recent work if it is in a function, and above its 32 bits that of the latest long I/O. */
    static final int SITES = 5;

    // All time so far in I/O and in flushes, within the focus.
    static final int IO = 6;
    static final int FLUSH = 7;

    static final int LINKS = 8;

    /** The first of the {@link IdealClocks}, as far as the time between the script's calls advances them. */
    static final int CLOCKS = 9;

    // The details of a wait. It completes the thread's oldest immediate collective, or perhaps its latest.
    static final long ENDS_COLLECTIVE = 1;
    static final long MAY_END_COLLECTIVE = 2;

    // The columns of a link. It names a moment by its thread and time.
    static final int TIME = 0;
    static final int THREAD = 1;
    static final int FLAGS = 2;
    static final int LINK_WIDTH = 3;

    /** The moment is the call's own, and one partner will ask for it. These links come first. */
    static final int OFFERS = 1;

    /** This call consumes a moment that another thread offered. */
    static final int TAKES = 2;

    /** Even on an ideal network, the call cannot end before the moment. */
    static final int DEPENDS = 4;

    // If the moment came after the call's begin, the call waited.
    static final int AWAITS_SENDER = 8;
    static final int AWAITS_RECEIVER = 16;

    /** The moment is the begin of the thread's first call that makes progress after the link's time. */
    static final int PROGRESS = 32;

    /** The call may not have needed the moment. It waited for it only if it ended soon after. */
    static final int DOUBTFUL = 64;

    /** The program may have gone on without the moment, so a replay that is stuck here is not wrong. */
    static final int OPTIONAL = 128;
}
