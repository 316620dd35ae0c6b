package mpj2prv.internal.trace.calls;

/**
 * Tells which time a thread's counter reading covers: the time since the thread last read any counter. Where counter
 * sets take turns, that is shorter than the time since the last reading of the same type.
 */
public final class ReadingTimes {
    private long latest = Call.UNKNOWN;
    private long before;

    /** Notes a reading. The thread's first covers no time. */
    public long beginOfReadingAt(long time) {
        if (time != latest) {
            before = latest == Call.UNKNOWN ? time : latest;
            latest = time;
        }
        return before;
    }
}
