package mpj2prv.internal.analysis.replay;

import mpj2prv.internal.analysis.account.Cause;
import mpj2prv.internal.runtime.bytes.Bytes;
import mpj2prv.internal.runtime.store.PairReader;
import mpj2prv.internal.trace.Span;

/** Reads a {@link Script} call by call, and each call link by link. */
class ScriptCursor {
    private static final Cause[] CAUSES = Cause.values();

    /** The time of the section, on the thread's clock. */
    final Span section;

    // The call.
    long begin;
    long end;
    int context;
    long detail;
    Cause rest;
    int losingThreads;

    BetweenCalls between;

    /** The thread's ideal clocks. Reading a call advances them by the time before it. */
    final IdealTime ideal;

    // The link to be settled next, if the call has one left.
    boolean hasLink;
    long linkTime;
    int linkThread;
    int linkFlags;

    /** It is one pair ahead: at the link, or else at the next call, if there is any. */
    private final PairReader pairs;

    private boolean hasPair;

    ScriptCursor(PairReader script, IdealTime start) {
        ideal = start.copy();
        pairs = script;
        pairs.next();
        section = new Span(pairs.first, pairs.second);
        end = section.from();
        readSums(0);
        hasPair = pairs.next();
    }

    private void readSums(long sites) {
        pairs.next();
        between = new BetweenCalls(pairs.first, pairs.second, sites);
    }

    final boolean hasCall() {
        return hasPair;
    }

    /** Moves to the next call. No link may be left. */
    final void readCall() {
        begin = end + pairs.first;
        end = begin + (pairs.second >> 1);
        pairs.next();
        ideal.advance(pairs.first);
        long head = pairs.second;
        context = (int) (head >>> Script.CONTEXT_SHIFT);
        rest = CAUSES[(int) head & (Script.HAS_DETAIL - 1)];
        detail = 0;
        if ((head & Script.HAS_DETAIL) != 0) {
            readDetail();
        }
        losingThreads = 1;
        if ((head & Script.HAS_EXTRAS) != 0) {
            readExtras();
        }
        nextLink();
    }

    private void readDetail() {
        pairs.next();
        detail = pairs.first;
        if (pairs.second != between.sites()) {
            between = new BetweenCalls(between.io(), between.flush(), pairs.second);
        }
    }

    private void readExtras() {
        pairs.next();
        losingThreads = (int) pairs.first;
        readSums(between.sites());
        long[] further = new long[ideal.clocks()];
        for (int clock = 0; clock < further.length; clock++) {
            pairs.next();
            further[clock] = pairs.first;
        }
        ideal.advance(further);
    }

    final void nextLink() {
        hasPair = pairs.next();
        hasLink = hasPair && (pairs.second & Script.IS_LINK) != 0;
        linkTime = begin + Bytes.unzigzag(pairs.first);
        linkFlags = (int) (pairs.second >>> 1) & Script.ALL_FLAGS;
        linkThread = (int) (pairs.second >>> (1 + Byte.SIZE));
    }
}
