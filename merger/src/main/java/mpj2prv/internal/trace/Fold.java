package mpj2prv.internal.trace;

/**
 * A consumer of a trace's records. It gets all records of the tasks that it gets any of, and runs on one thread at a
 * time.
 */
public interface Fold {
    void accept(Records records);

    /** Says that the tasks given so far have no more records, so the fold can free their buffers. Other tasks may follow. */
    default void finishTasks() {}
}
