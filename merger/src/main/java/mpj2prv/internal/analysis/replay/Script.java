package mpj2prv.internal.analysis.replay;

import mpj2prv.internal.analysis.account.Cause;
import mpj2prv.internal.runtime.numbers.RadixSort;

/**
 * The calls of one thread in one section that involve others, and the links from each call to the moments of its partners.
 * A moment is a send, the posting of a receive, or the first call after some time. A send or receive outside any call counts
 * as a call of no length.
 *
 * <p>A {@link ScriptPacker} writes a script as pairs of numbers, and a {@link ScriptCursor} reads it:
 *
 * <pre>
 * once       the section's begin and end; the time in I/O and in flushes so far
 * per call   the time since the call before, and the length above a 0 bit;
 *            how far all ideal clocks have advanced, and the context above two flags and the cause
 * HAS_DETAIL the detail and the sites; without the flag, the detail is 0 and the sites stay
 * HAS_EXTRAS the threads that lose the call's time, and 0; the time in I/O and in flushes so far;
 *            for each ideal clock, how much further it has advanced, and 0
 * per link   its time since the call's begin, and its thread above its flags above a 1 bit
 * </pre>
 */
final class Script {
    // A call's cause, and above it two flags and the context.
    static final int CAUSE_BITS = RadixSort.bitsOf(Cause.values().length);
    static final int HAS_DETAIL = 1 << CAUSE_BITS;
    static final int HAS_EXTRAS = 2 << CAUSE_BITS;
    static final int CONTEXT_SHIFT = CAUSE_BITS + 2;

    static final int IS_LINK = 1;

    // The details of a wait. It completes the thread's oldest immediate collective, or perhaps its latest.
    static final long ENDS_COLLECTIVE = 1;
    static final long MAY_END_COLLECTIVE = 2;

    // The flags of a link, which names a moment by its thread and time.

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

    static final int ALL_FLAGS = 0xFF;

    private Script() {}
}
