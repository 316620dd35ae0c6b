package mpj2prv.internal.translate;

/** Moves the times of a task's threads. It never changes their order within a thread. */
public interface TimeMap {
    TimeMap IDENTITY = (thread, time) -> time;

    long map(int thread, long time);
}
