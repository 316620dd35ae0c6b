package mpj2prv.internal.cfg.semantic;

/**
 * Adds up the sizes of a thread's own records of messages between two events: sends from the first event's time on, receives strictly
 * between the two, and completions at the second's time. So a message whose two receives both lie inside counts twice, as in Paraver.
 */
final class EventBytes implements EventTimeline.Rule {
    private final boolean countsReceives;
    private final MessageRecords inside;
    private final MessageRecords atEnd;

    // The time at which the latest interval ended, with the bytes of just that time.
    private long instant = -1;
    private double sentThen;
    private double completedThen;

    EventBytes(ThreadInput input, boolean countsReceives) {
        this.countsReceives = countsReceives;
        inside = input.records().messages(input.thread());
        atEnd = input.records().messages(input.thread());
    }

    @Override
    public double of(EventTimeline interval) {
        double bytes = 0;
        for (; inside.exists() && inside.time() < interval.end; inside.next()) {
            bytes += !inside.isReceive() || (countsReceives && inside.time() > interval.begin)
                    ? sizeOf(inside, interval.input)
                    : 0;
        }
        boolean isInstant = interval.begin == interval.end;
        if (instant != interval.end) {
            instant = interval.end;
            sentThen = 0;
            completedThen = 0;
            for (; atEnd.exists() && atEnd.time() <= instant; atEnd.next()) {
                double size = atEnd.time() == instant ? sizeOf(atEnd, interval.input) : 0;
                sentThen += atEnd.isReceive() ? 0 : size;
                completedThen += countsReceives && atEnd.isCompletion() ? size : 0;
            }
        }
        return interval.hasEvent && interval.hasNext() ? bytes + (isInstant ? sentThen : completedThen) : 0;
    }

    /** Where the filter passes both kinds of records, only those at the logical times count. */
    private static double sizeOf(MessageRecords record, ThreadInput input) {
        boolean isSecond = record.time() != (record.isReceive() ? record.logicalReceive() : record.logicalSend())
                && input.messages().logical()
                && input.messages().physical();
        return record.isOwn() && !isSecond && input.passes(record) ? (double) record.size() : 0;
    }
}
