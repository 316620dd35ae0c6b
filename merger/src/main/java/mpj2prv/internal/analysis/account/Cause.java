package mpj2prv.internal.analysis.account;

/** Why time was lost. Several causes may share a kind of {@link Loss}, and each has its own sentence. */
public enum Cause {
    LATE_MEMBER(Loss.IMBALANCE),
    LATE_ROOT(Loss.LATE_ROOT),
    LATE_SENDER(Loss.LATE_SENDER),
    LATE_RECEIVER(Loss.LATE_RECEIVER),
    /** The message was begun in time, but did not move on until its sender called MPI again. */
    ABSENT_SENDER(Loss.LATE_SENDER),
    ABSENT_RECEIVER(Loss.LATE_RECEIVER),
    PIPELINE(Loss.PIPELINE),
    TRANSFER(Loss.TRANSFER),
    WINDOW_LOCK(Loss.LOCK),
    MPI_OVERHEAD(Loss.RUNTIME),

    SERIAL_IN(Loss.SERIAL_PART),
    /** The trace does not name the serial code, so its site is that of the next call or region. */
    SERIAL_BEFORE(Loss.SERIAL_PART),
    THREAD_IMBALANCE(Loss.THREAD_IMBALANCE),
    TASK_SHORTAGE(Loss.TASK_SHORTAGE),
    NO_TASK(Loss.TASK_SHORTAGE),
    THREAD_LOCK(Loss.LOCK),
    THREAD_OVERHEAD(Loss.RUNTIME),

    IO(Loss.IO),
    FLUSH(Loss.FLUSH),
    OFFLOAD(Loss.OFFLOAD),
    DESCHEDULED(Loss.DESCHEDULED),

    NO_MESSAGE_LINE(Loss.UNEXPLAINED),
    UNKNOWN_MEMBERS(Loss.UNEXPLAINED),
    UNMATCHED_COLLECTIVE(Loss.UNEXPLAINED),
    ONE_SIDED(Loss.UNEXPLAINED),
    FAILED_POLL(Loss.UNEXPLAINED),
    SCATTERED_POLLS(Loss.UNEXPLAINED),
    BURST_MODE(Loss.UNEXPLAINED),
    NO_STATE(Loss.UNEXPLAINED),
    NOT_RUNNING(Loss.UNEXPLAINED),
    UNKNOWN_RUNTIME(Loss.UNEXPLAINED),
    /** A state that no call explains. The entry's site is the state's number. */
    OTHER_STATE(Loss.UNEXPLAINED);

    public final Loss loss;

    Cause(Loss loss) {
        this.loss = loss;
    }

    /** Whether one task waits for another, which is then the culprit. */
    public boolean isLateTask() {
        return compareTo(PIPELINE) <= 0;
    }

    /** Whether entries tell the threads apart. Where no thread is to blame, that would only take memory. */
    boolean hasCulprit() {
        return switch (loss) {
            case TRANSFER, LOCK, RUNTIME, UNEXPLAINED -> false;
            default -> this != NO_TASK;
        };
    }
}
