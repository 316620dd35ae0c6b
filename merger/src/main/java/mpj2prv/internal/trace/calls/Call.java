package mpj2prv.internal.trace.calls;

import mpj2prv.internal.trace.Role;

/**
 * The time from an event that enters something, such as an MPI call, a function or a region, to the one that leaves
 * it. Its {@link CallStack} uses the object again for a later call, so a listener must not keep it past its end.
 */
public final class Call {
    /** For what the trace does not say of a call. */
    public static final long UNKNOWN = -1;

    public EventUse use;
    public long value;
    public long begin;

    /** {@link #UNKNOWN} while the call is open. */
    public long end;

    /** How many calls of any type were open when this one began. */
    public int depth;

    /** The innermost call of the same type around this one, or null. */
    public Call enclosing;

    /** Null unless a {@link CallTracker} follows the thread. */
    public CallDetails details;

    /** How many calls of the same type lie around this one. */
    int nesting;

    public int type() {
        return use.type();
    }

    public boolean isMpi() {
        return use.role() == Role.MPI_CALL;
    }

    /**
     * A trace does not say which call sent a message, so the two are joined by time: a call has the sends from its begin
     * until just before this time. So a send at the very time when one call ends belongs to the next.
     */
    public static long sendsUntil(long begin, long end) {
        return Math.max(end, begin + 1);
    }

    /** A word for each role that calls can have. */
    public static String kindOf(Role role) {
        return role == Role.MPI_CALL ? "mpi" : role == Role.FUNCTION ? "function" : "other";
    }
}
