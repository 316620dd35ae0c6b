package mpj2prv.internal.analysis.activity;

/** What a thread does during one of its {@link Phases}. */
public enum Doing {
    WORK,
    MPI,
    /** The part of some work that polls took, which found nothing. */
    POLLING,
    IO,
    FLUSH,
    /** On a host, a call of a GPU's runtime. On a stream, a copy. */
    GPU,
    LOCK,
    /** Waiting for other threads: at a barrier, a join or a condition. */
    BARRIER,
    /** Outside a region's function this is the wait at the region's end. Inside, it is the runtime's own work. */
    SCHEDULING,
    OVERHEAD,
    IDLE,
    NOT_CREATED,
    /** The thread has no more records. */
    ENDED,
    UNTRACED,
    /** A thread of a task runtime is in the state Running, but runs no task. */
    NO_TASK,
    /** Any other state. The phase's detail is its number. */
    OTHER
}
