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
    TRACING_MODE,
    /** The function of the OpenMP task that a thread runs. */
    TASK,
    /** Some values take or release a lock, or join a thread. {@link Roles#kindOf} tells which. */
    LOCKS,
    /** The tracer writes its buffer to its file. */
    FLUSH,
    IO_CALL,
    /** A host's call of a GPU's runtime. */
    GPU_CALL,
    /** The size of a file access, or of a GPU's copy. */
    BYTES_MOVED,
    // Of an I/O call. A descriptor's kind is 1 for a regular file.
    DESCRIPTOR,
    DESCRIPTOR_KIND,
    FILE_NAME,
    /** The rank whose window a one-sided call is about. */
    WINDOW_TARGET,
    /** The tracer records no poll that fails. It writes 0 at the first, and their number at the poll that succeeds. */
    FAILED_POLLS,
    /** The time that those failed polls took. */
    TIME_IN_FAILED_POLLS
}
