package mpj2prv.internal.trace;

/**
 * A consumer of a trace's records. It gets all records of the tasks that it gets any of, and runs on one thread at a
 * time.
 */
public interface Fold {
    void accept(Records records);

    /** The tasks that it has been given so far are complete, so their buffers can go. Other tasks may follow. */
    default void finishTasks() {}
}
