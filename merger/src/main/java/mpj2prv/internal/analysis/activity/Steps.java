package mpj2prv.internal.analysis.activity;

import mpj2prv.internal.runtime.store.Tuples;
import mpj2prv.internal.trace.calls.CallDetails;

/**
 * A cursor that divides all of a thread's time into steps. A step is an outermost MPI call, or a stretch outside MPI in
 * one context.
 */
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
}
