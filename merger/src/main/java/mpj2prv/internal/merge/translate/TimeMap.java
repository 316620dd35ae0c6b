package mpj2prv.internal.merge.translate;

/** Moves the times of a task. Its threads share one clock, so it never changes the order of their records. */
public interface TimeMap {
    TimeMap IDENTITY = time -> time;

    long map(long time);
}
