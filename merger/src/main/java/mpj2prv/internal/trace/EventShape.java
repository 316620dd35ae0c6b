package mpj2prv.internal.trace;

/**
 * How the events of one type relate to each other.
 */
public enum EventShape {
    /** Each stands alone. */
    POINT,
    /** A value opens a call, and 0 closes the innermost. */
    NESTED,
    /**
     * A value holds until the next, and 0 means none. MPI calls are such: as in Paraver, a second entry ends the first.
     */
    LEVEL,
    /** A value holds until the next, and is never closed. */
    SETTING
}
