package mpj2prv.internal.cfg.semantic;

import mpj2prv.internal.runtime.store.Tuples;

/** An interval begins with each event that passes the filter. */
final class EventTimeline extends Timeline {
    interface Rule {
        double of(EventTimeline interval);
    }

    final ThreadInput input;

    /** Whether an event began the interval. Only the first has none. */
    boolean hasEvent;

    double eventValue;

    private final Rule rule;
    private final Tuples events;
    private long[] following;

    EventTimeline(ThreadInput input, Rule rule) {
        this.input = input;
        this.rule = rule;
        events = input.records().events(input.thread(), input.events());
        lookAhead();
    }

    @Override
    public void next() {
        begin = end;
        hasEvent = true;
        eventValue = (double) following[ThreadRecords.VALUE];
        cpu = (int) following[ThreadRecords.CPU];
        lookAhead();
    }

    private void lookAhead() {
        following = events.next();
        end = following == null ? input.traceEnd() : following[ThreadRecords.TIME];
        value = rule.of(this);
    }

    boolean hasNext() {
        return following != null;
    }

    double nextValue() {
        return following == null ? 0 : (double) following[ThreadRecords.VALUE];
    }

    double timeToNext() {
        return following == null ? 0 : input.unit().of((double) (end - begin));
    }

    /** An amount times the parameter, per time until the next event. */
    double rateOf(double amount) {
        return timeToNext() == 0 ? 0 : amount * input.parameters().first() / timeToNext();
    }
}
