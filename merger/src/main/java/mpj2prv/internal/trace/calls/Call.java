package mpj2prv.internal.trace.calls;

import mpj2prv.internal.trace.Role;
import mpj2prv.internal.trace.Roles;

/** The time from an event that enters something, such as an MPI call, a function or a region, to the one that leaves it. */
public final class Call {
    /** For what the trace does not say of a call. */
    public static final long UNKNOWN = -1;

    public final int type;
    public final long value;
    public final Role role;
    public final long begin;
    /** How many calls it lies in. */
    public final int depth;

    public long end = UNKNOWN;

    /** Whether the trace says any of the next two groups. */
    public boolean hasDetails;

    // The values of the events that name its site, and their types.
    public int callerType;
    public long caller = UNKNOWN;
    public int lineType;
    public long line = UNKNOWN;

    // Of a collective.
    public long communicator = UNKNOWN;
    public boolean isRoot;
    public long bytesSent = UNKNOWN;
    public long bytesReceived = UNKNOWN;

    /** What was counted during it, in the order of {@link Roles#countersIn}. */
    public final long[] counters;

    boolean isAnnounced;

    Call(int type, long value, Role role, long begin, int depth, int counters) {
        this.type = type;
        this.value = value;
        this.role = role;
        this.begin = begin;
        this.depth = depth;
        this.counters = new long[counters];
    }

    /** A word for each role that calls can have. */
    public static String kindOf(Role role) {
        return role == Role.MPI_CALL ? "mpi" : role == Role.FUNCTION ? "function" : "other";
    }

    /** Takes what an event says of it. Returns false if it knows that already. */
    boolean take(EventUse use, long said) {
        switch (use.detail()) {
            case CALLER -> {
                if (caller != UNKNOWN) {
                    return false;
                }
                callerType = use.type();
                caller = said;
            }
            case LINE -> {
                if (line != UNKNOWN) {
                    return false;
                }
                lineType = use.type();
                line = said;
            }
            case COMMUNICATOR -> communicator = said;
            case ROOT -> isRoot = said != 0;
            case BYTES_SENT -> bytesSent = said;
            case BYTES_RECEIVED -> bytesReceived = said;
            default -> {
                return false;
            }
        }
        hasDetails = true;
        return true;
    }
}
