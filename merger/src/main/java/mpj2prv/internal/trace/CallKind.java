package mpj2prv.internal.trace;

/** Whom an MPI call may have to wait for. */
public enum CallKind {
    PLAIN,
    INIT,
    FINALIZE,
    /** A send that may wait until the receive is posted. */
    BLOCKING_SEND,
    SEND_RECEIVE,
    /** A call that starts persistent requests. */
    START,
    /** A call that waits until its messages are there. */
    RECEIVE,
    /** A wait for one request: that of a receive, or that of an immediate collective. */
    WAIT,
    /** A call that waits for a message that a later call receives. */
    PROBE,
    /** A call that never waits, such as MPI_Test. A program may repeat it any number of times. */
    POLL,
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

    /** Whether all members of a communicator must make the call. MPI_Init and MPI_Finalize count too. */
    public boolean isCollective() {
        return compareTo(BARRIER) >= 0 || isStartOrEnd();
    }

    public boolean isStartOrEnd() {
        return this == INIT || this == FINALIZE;
    }

    public boolean waitsForSenders() {
        return this == RECEIVE || this == WAIT || this == SEND_RECEIVE;
    }
}
