package mpj2prv.internal.trace.segments;

/** What the segments need to know of a task. */
public interface TaskThreads {
    /** Among the tasks of all applications, from 0. */
    int index();

    /** Of its first thread, among the threads of all tasks. */
    int firstRow();

    int threadCount();
}
