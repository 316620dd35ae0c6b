package mpj2prv.internal.trace;

/** Whom a call may have to wait for. Most are MPI's. */
public enum CallKind {
    /** A call that moves data, or begins to, and waits for nobody. */
    PLAIN,
    /** A call that needs no network, such as MPI_Comm_rank. */
    LOCAL,
    INIT,
    FINALIZE,
    /** A send that may wait until the receive is posted. */
    BLOCKING_SEND,
    /** A send that a later call completes. */
    IMMEDIATE_SEND,
    /** An immediate send that needs its receive however small it is. */
    IMMEDIATE_SYNCHRONOUS_SEND,
    SEND_RECEIVE,
    /** A call that starts persistent requests. */
    START,
    /** A call that waits until its message is there. */
    RECEIVE,
    /** A wait for one request: that of a receive, a send or an immediate collective. */
    WAIT,
    WAIT_MANY,
    /** A call that waits for a message that a later call receives. */
    PROBE,
    /** A call that never waits, such as MPI_Test. A program may repeat it any number of times. */
    POLL,
    POLLING_PROBE,
    /** One task's own access to a file, through MPI. */
    FILE,
    /** A call that may wait for a window's lock. MPI may take the lock as late as the first flush. */
    WINDOW_LOCK,
    WINDOW_UNLOCK,
    WINDOW_POST,
    WINDOW_START,
    WINDOW_COMPLETE,
    WINDOW_WAIT,

    // These are not MPI's.
    THREAD_LOCK,
    THREAD_UNLOCK,
    THREAD_JOIN,
    CLOSE,

    // Collectives of which the trace gives no communicator: those of files, of windows, and those that make
    // communicators.
    FILE_COLLECTIVE,
    UNNAMED_COLLECTIVE,

    BARRIER,
    /** Every member needs data of every other. */
    EXCHANGE,
    /** Like {@link #EXCHANGE}, but some of the amounts may be 0. */
    UNEVEN_EXCHANGE,
    FROM_ROOT,
    REDUCTION,
    GATHERING,
    OTHER_COLLECTIVE,
    IMMEDIATE_COLLECTIVE;

    /** Whether all members of some group must make the call. MPI_Init and MPI_Finalize count too. */
    public boolean isCollective() {
        return isBetween(FILE_COLLECTIVE, IMMEDIATE_COLLECTIVE) || isStartOrEnd();
    }

    public boolean lacksCommunicator() {
        return this == FILE_COLLECTIVE || this == UNNAMED_COLLECTIVE;
    }

    public boolean isStartOrEnd() {
        return this == INIT || this == FINALIZE;
    }

    public boolean isPoll() {
        return this == POLL || this == POLLING_PROBE;
    }

    public boolean isProbe() {
        return this == PROBE || this == POLLING_PROBE;
    }

    /** Whether the call may complete requests that earlier calls began. */
    public boolean completesRequests() {
        return this == WAIT || this == WAIT_MANY || this == POLL;
    }

    /** Whether the call's sends may still be under way when the send itself is recorded as done. */
    public boolean leavesSendsOpen() {
        return this == IMMEDIATE_SEND || this == IMMEDIATE_SYNCHRONOUS_SEND || this == START || this == SEND_RECEIVE;
    }

    /** Whether the call synchronises one-sided access with some of a window's members. */
    public boolean isWindowEpoch() {
        return isBetween(WINDOW_LOCK, WINDOW_WAIT);
    }

    @SuppressWarnings("EnumOrdinal") // Every call asks several times, and compareTo would check the classes too.
    private boolean isBetween(CallKind first, CallKind last) {
        return ordinal() >= first.ordinal() && ordinal() <= last.ordinal();
    }

    /** Whether MPI moves the task's other messages on during the call. It need not in one that returns at once. */
    public boolean makesProgress() {
        return switch (this) {
            case PLAIN, LOCAL, IMMEDIATE_SEND, IMMEDIATE_SYNCHRONOUS_SEND, START, FILE, IMMEDIATE_COLLECTIVE -> false;
            default -> true;
        };
    }
}
