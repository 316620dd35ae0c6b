package mpj2prv.internal.analysis.activity;

import mpj2prv.internal.runtime.store.PairReader;
import mpj2prv.internal.trace.calls.CallDetails;

/** A cursor that divides all of a thread's time into steps. A step is an outermost call of MPI, of I/O or of a GPU's runtime,
 * or a stretch outside those in one context. */
public final class Steps {
    private static final long NEVER = Long.MAX_VALUE;

    // A collective call's detail is its communicator's id, or 0, above these flags.
    public static final long IS_ROOT = 1;
    public static final long RECEIVES_NOTHING = 2;
    public static final int FLAG_BITS = 2;

    /** The detail of a file access or a copy is its bytes, above the id of its file or 0. */
    public static final int FILE_BITS = 22;

    /** The detail of a poll that ends a run of failed ones. That of a call about a window is its target's rank. */
    public static final long AFTER_FAILED_POLLS = 1;

    public long begin;
    public long end;
    public int context;
    public long detail;
    public boolean isCall;

    private final PairReader log;
    private final long lastTime;
    private int outside;

    // The log's next entry, as {@link StepLog} wrote it.
    private long aheadBegin;
    private long aheadEnd;
    private boolean isCallAhead;
    private int aheadContext;
    private long aheadDetail;

    Steps(PairReader log, long lastTime) {
        this.log = log;
        this.lastTime = lastTime;
        readAhead();
    }

    private void readAhead() {
        if (!log.next()) {
            aheadBegin = NEVER;
            aheadEnd = NEVER;
            return;
        }
        long length = log.second;
        aheadContext = (int) log.first & StepLog.FOLLOWS;
        aheadDetail = 0;
        aheadBegin = aheadEnd + (aheadContext == StepLog.FOLLOWS ? readInFull() : log.first >>> StepLog.CONTEXT_BITS);
        isCallAhead = length != 0;
        aheadEnd = aheadBegin + length - (isCallAhead ? 1 : 0);
    }

    /** Returns the time since the entry before. */
    private long readInFull() {
        log.next();
        long gap = log.first;
        aheadContext = (int) log.second;
        log.next();
        aheadDetail = log.first;
        return gap;
    }

    public boolean next() {
        begin = end;
        for (; aheadBegin <= begin; readAhead()) {
            if (isCallAhead) {
                isCall = true;
                end = Math.max(begin, aheadEnd);
                context = aheadContext;
                detail = aheadDetail;
                readAhead();
                return true;
            }
            outside = aheadContext;
        }
        isCall = false;
        end = aheadBegin == NEVER ? Math.max(begin, lastTime) : aheadBegin;
        context = outside;
        detail = 0;
        return end > begin;
    }

    static long detailOf(CallDetails collective) {
        return collective.get(CallDetails.COMMUNICATOR, 0) << FLAG_BITS
                | (collective.get(CallDetails.ROOT, 0) != 0 ? IS_ROOT : 0)
                | (collective.get(CallDetails.BYTES_RECEIVED) == 0 ? RECEIVES_NOTHING : 0);
    }

    static long detailOf(long bytes, long file) {
        boolean fits = bytes >>> (Long.SIZE - 1 - FILE_BITS) == 0;
        return (fits ? bytes << FILE_BITS : 0) | (file >>> FILE_BITS == 0 ? file : 0);
    }

    public static long bytesOf(long detail) {
        return detail >>> FILE_BITS;
    }

    public static int fileOf(long detail) {
        return (int) detail & ((1 << FILE_BITS) - 1);
    }

    /** Passes over the steps that end by that time. Returns where the next step begins. */
    long skipTo(long time) {
        for (; aheadEnd < time; readAhead()) {
            end = Math.max(end, aheadEnd);
            outside = isCallAhead ? outside : aheadContext;
        }
        return end;
    }
}
