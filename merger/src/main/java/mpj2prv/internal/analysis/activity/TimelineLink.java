package mpj2prv.internal.analysis.activity;

/** Where in the timeline a figure of the report can be seen. */
public sealed interface TimelineLink {
    int NO_THREAD = -1;

    /** An MPI call of that thread. */
    record Call(int thread, long from, long to) implements TimelineLink {}

    /** A state of that thread that is no MPI call, such as I/O or the wait for a lock. */
    record Pause(int thread, long from, long to) implements TimelineLink {}

    /** A stretch of time in which that thread is the one to look at, if any is. */
    record Work(int thread, long from, long to) implements TimelineLink {}

    record LongestState(int state) implements TimelineLink {}

    /** The longest time for which an event type has that value. */
    record LongestEvent(int type, long value) implements TimelineLink {}
}
