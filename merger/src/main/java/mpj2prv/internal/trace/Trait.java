package mpj2prv.internal.trace;

/** What an analysis must know of some event types, beyond their {@link Role}. */
public enum Trait {

    /** The function of the OpenMP region that a thread is in. */
    PARALLEL_REGION,
    /** Only the streams of a GPU have such events. */
    ON_DEVICE,
    /** The function that made a call. */
    FIRST_CALLER,
    FIRST_CALLER_LINE,
    // Of a collective call.
    COMMUNICATOR,
    ROOT,
    BYTES_SENT,
    BYTES_RECEIVED,
    /** The value 2 means that the tracer records only long bursts of computation, and sums of the rest. */
    TRACING_MODE
}
