package mpj2prv.internal.analysis.activity;

/** Where in the timeline a figure of the report can be seen. */
public sealed interface Lead {
    int NO_THREAD = -1;

    /** A call of that thread, or its wait in one. */
    record Call(int thread, long from, long to) implements Lead {}

    /** A stretch of time in which that thread is the one to look at, if any is. */
    record Work(int thread, long from, long to) implements Lead {}

    record LongestState(int state) implements Lead {}

    /** The longest time for which an event type has that value. */
    record LongestEvent(int type, long value) implements Lead {}
}
