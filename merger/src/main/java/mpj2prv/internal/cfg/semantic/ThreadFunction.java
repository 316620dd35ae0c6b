package mpj2prv.internal.cfg.semantic;

import java.util.function.Function;

/** The functions that turn a thread's records into a timeline. "Next" is the next event that passes the filter, and p is the parameter. */
public enum ThreadFunction implements Keyword {
    STATE_AS_IS("State As Is", "The state", ValueKind.STATE, Parameters.NONE, ofStates(it -> (double) it.state)),
    USEFUL("Useful", "1 in the state Running", ValueKind.STATE, Parameters.NONE, ofStates(it -> it.state == 1 ? 1 : 0)),
    GIVEN_STATE(
            "Given State",
            "The state, if it is listed",
            ValueKind.STATE,
            Parameters.of(1),
            ofStates(it -> isListed(it) ? (double) it.state : 0)),
    NOT_IN_STATE(
            "Not In State",
            "1 if the state is not listed",
            ValueKind.PLAIN,
            Parameters.of(1),
            ofStates(it -> isListed(it) ? 0 : 1)),
    STATE_DURATION(
            "State Record Dur.",
            "The length of the state, if it is listed",
            ValueKind.TIME,
            Parameters.of(1),
            ofStates(it -> isListed(it) ? it.input.unit().of((double) it.length) : 0)),
    LAST_VALUE(
            "Last Evt Val", "The event's value", ValueKind.EVENT_VALUE, Parameters.NONE, ofEvents(it -> it.eventValue)),
    NEXT_VALUE(
            "Next Evt Val",
            "The next event's value",
            ValueKind.EVENT_VALUE,
            Parameters.NONE,
            ofEvents(EventTimeline::nextValue)),
    LAST_RATE(
            "Avg Last Evt Val",
            "The event's value times p, over the time to the next",
            ValueKind.PLAIN,
            Parameters.of(1),
            ofEvents(it -> it.rateOf(it.eventValue))),
    NEXT_RATE(
            "Avg Next Evt Val",
            "The next event's value times p, over the time to it",
            ValueKind.PLAIN,
            Parameters.of(1),
            ofEvents(it -> it.rateOf(it.nextValue()))),
    BETWEEN_EVENTS(
            "Int. Between Evt",
            "The time to the next event",
            ValueKind.TIME,
            Parameters.NONE,
            ofEvents(it -> it.hasEvent ? it.timeToNext() : 0)),
    IN_VALUES(
            "In Evt Val",
            "1 if the event's value is listed",
            ValueKind.PLAIN,
            Parameters.of(1),
            ofEvents(it -> it.hasEvent && it.input.parameters().lists(it.eventValue) ? 1 : 0)),
    NOT_IN_VALUES(
            "Not In Evt Val",
            "1 if it is not listed",
            ValueKind.PLAIN,
            Parameters.of(1),
            ofEvents(it -> it.hasEvent && !it.input.parameters().lists(it.eventValue) ? 1 : 0)),
    IN_RANGE(
            "In Evt Range",
            "1 if it lies from the first parameter to the second",
            ValueKind.PLAIN,
            Parameters.of(0, Double.MAX_VALUE),
            ofEvents(it -> it.hasEvent
                            && it.eventValue >= it.input.parameters().first()
                            && it.eventValue <= it.input.parameters().lists()[1][0]
                    ? 1
                    : 0)),
    EVENT_BYTES(
            "Event Bytes",
            "The bytes that are sent and received until the next event",
            ValueKind.SIZE,
            Parameters.NONE,
            new Maker(false, true, true, in -> new EventTimeline(in, new EventBytes(in, true)))),
    EVENT_SENT_BYTES(
            "Event Sent Bytes",
            "The bytes that are sent until the next event",
            ValueKind.SIZE,
            Parameters.NONE,
            new Maker(false, true, true, in -> new EventTimeline(in, new EventBytes(in, false)))),
    SEND_BANDWIDTH(
            "Send BandWidth",
            "The sum of size over p over duration, of the messages in flight from the thread",
            ValueKind.BANDWIDTH,
            Parameters.of(1),
            ofMessages(in -> MessageTimeline.bandwidth(in, true))),
    RECEIVE_BANDWIDTH(
            "Recv BandWidth",
            "The same of those to the thread",
            ValueKind.BANDWIDTH,
            Parameters.of(1),
            ofMessages(in -> MessageTimeline.bandwidth(in, false))),
    SENT_MESSAGES(
            "Send Messages in Transit",
            "The number of messages in flight from the thread",
            ValueKind.PLAIN,
            Parameters.NONE,
            ofMessages(in -> MessageTimeline.inFlight(in, true, false, record -> 1))),
    RECEIVED_MESSAGES(
            "Recv Messages in Transit",
            "The number of those to the thread",
            ValueKind.PLAIN,
            Parameters.NONE,
            ofMessages(in -> MessageTimeline.inFlight(in, false, false, record -> 1))),
    SENT_BYTES(
            "Send Bytes in Transit",
            "The bytes in flight from the thread",
            ValueKind.SIZE,
            Parameters.NONE,
            ofMessages(in -> MessageTimeline.inFlight(in, true, false, MessageRecords::size))),
    RECEIVED_BYTES(
            "Recv Bytes in Transit",
            "The bytes in flight to the thread",
            ValueKind.SIZE,
            Parameters.NONE,
            ofMessages(in -> MessageTimeline.inFlight(in, false, false, MessageRecords::size))),
    NEGATIVE_MESSAGES(
            "Recv Negative Messages",
            "The number of messages that are received but not yet sent",
            ValueKind.PLAIN,
            Parameters.NONE,
            ofMessages(in -> MessageTimeline.inFlight(in, false, true, record -> 1))),
    PARTNER(
            "Comm Partner",
            "From each send on, the receiving thread's number",
            ValueKind.THREAD,
            Parameters.NONE,
            ofMessages(in -> new MessageTimeline(
                    in, record -> record.isOwn() && !record.isReceive(), record -> record.receiver() + 1))),
    RECEIVE_PARTNER(
            "Comm Recv. Partner",
            "From each receive on, the number of the thread whose message completes next",
            ValueKind.THREAD,
            Parameters.NONE,
            ofMessages(MessageTimeline::nextSender)),
    THREAD_ID(
            "Thread ID",
            "The thread's number",
            ValueKind.THREAD,
            Parameters.NONE,
            new Maker(true, true, false, in -> new RecordTimeline(in, cpu -> in.thread() + 1))),
    NODE_ID(
            "Node ID",
            "The number of the node of its CPU",
            ValueKind.NODE,
            Parameters.NONE,
            new Maker(
                    true,
                    true,
                    false,
                    in -> new RecordTimeline(
                            in, cpu -> ObjectLevel.NODE.objectOfThread(in.records().header, in.thread(), cpu) + 1)));

    /** Which records a function reads, and how it makes its timeline. */
    public record Maker(
            boolean readsStates, boolean readsEvents, boolean readsMessages, Function<ThreadInput, Timeline> make) {}

    public final ValueKind kind;

    @SuppressWarnings("ImmutableEnumChecker") // Nothing changes them.
    public final Parameters defaults;

    @SuppressWarnings("ImmutableEnumChecker") // It has no state.
    public final Maker maker;

    private final String word;
    private final String meaning;

    ThreadFunction(String word, String meaning, ValueKind kind, Parameters defaults, Maker maker) {
        this.word = word;
        this.meaning = meaning;
        this.kind = kind;
        this.defaults = defaults;
        this.maker = maker;
    }

    private static Maker ofStates(StateTimeline.Rule rule) {
        return new Maker(true, false, false, in -> new StateTimeline(in, rule));
    }

    private static Maker ofEvents(EventTimeline.Rule rule) {
        return new Maker(false, true, false, in -> new EventTimeline(in, rule));
    }

    private static Maker ofMessages(Function<ThreadInput, Timeline> make) {
        return new Maker(false, false, true, make);
    }

    private static boolean isListed(StateTimeline interval) {
        return interval.input.parameters().lists((double) interval.state);
    }

    /** As in Paraver, intervals that end at time 0 are dropped before any other function sees them. */
    public Timeline open(ThreadInput input) {
        Timeline timeline = maker.make.apply(input);
        while (timeline.end == 0 && input.traceEnd() > 0) {
            timeline.next();
        }
        return timeline;
    }

    @Override
    public String word() {
        return word;
    }

    @Override
    public String meaning() {
        return meaning;
    }
}
