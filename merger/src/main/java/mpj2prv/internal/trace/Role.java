package mpj2prv.internal.trace;

/** What an event type is for. */
public enum Role {
    /** The MPI call that the thread is in. The values of all such types are numbered together. */
    MPI_CALL,
    /** The function, task or kernel that the thread runs. */
    FUNCTION,
    /** A function or line on the stack of a call. */
    CALLER,
    /** What a sample found. */
    SAMPLE,
    /** A hardware counter. Its reading tells of the time since the reading before. */
    COUNTER,
    /** Which counters are being read. */
    COUNTER_SET,
    /** A value of the traced program's own. */
    USER,
    OTHER
}
