package mpj2prv.internal.analysis.activity;

import mpj2prv.internal.runtime.store.Tuples;
import mpj2prv.internal.trace.calls.CallDetails;

/** A cursor that divides all of a thread's time into steps. A step is an outermost call of MPI, of I/O or of a GPU's runtime,
 * or a stretch outside those in one context. */
public final class Steps {
    // The columns of the log. A change of the context outside MPI has no length.
    static final int BEGIN = 0;
    static final int LENGTH = 1;
    static final int CONTEXT = 2;
    static final int DETAIL = 3;
    static final int WIDTH = 4;
    static final long NO_LENGTH = -1;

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

    private final Tuples log;
    private final long lastTime;
    private long[] ahead;
    private int outside;

    Steps(Tuples log, long lastTime) {
        this.log = log;
        this.lastTime = lastTime;
        ahead = log.next();
    }

    public boolean next() {
        begin = end;
        for (; ahead != null && ahead[BEGIN] <= begin; ahead = log.next()) {
            if (ahead[LENGTH] != NO_LENGTH) {
                isCall = true;
                end = Math.max(begin, ahead[BEGIN] + ahead[LENGTH]);
                context = (int) ahead[CONTEXT];
                detail = ahead[DETAIL];
                ahead = log.next();
                return true;
            }
            outside = (int) ahead[CONTEXT];
        }
        isCall = false;
        end = ahead == null ? Math.max(begin, lastTime) : ahead[BEGIN];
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
        for (; ahead != null && ahead[BEGIN] + Math.max(0, ahead[LENGTH]) < time; ahead = log.next()) {
            end = Math.max(end, ahead[BEGIN] + Math.max(0, ahead[LENGTH]));
            outside = ahead[LENGTH] == NO_LENGTH ? (int) ahead[CONTEXT] : outside;
        }
        return end;
    }
}
