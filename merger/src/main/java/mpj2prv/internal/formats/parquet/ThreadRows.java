package mpj2prv.internal.formats.parquet;

import java.util.function.IntFunction;
import java.util.stream.Stream;
import mpj2prv.internal.runtime.store.Series;
import mpj2prv.internal.trace.Records;
import mpj2prv.internal.trace.calls.Call;
import mpj2prv.internal.trace.calls.CallDetails;
import mpj2prv.internal.trace.calls.ThreadListener;

/** One thread's rows of all tables, packed in the store. The first column of each series is the time that orders it. */
final class ThreadRows implements ThreadListener {
    static final int SERIES = 7;
    static final int TIME = 0;

    // Of a state, which goes by its begin; and of a call or a reading, which go by their end.
    static final int LENGTH = 1;
    static final int STATE = 2;
    static final int READ = 2;

    // Of a call.
    static final int TYPE = 2;
    static final int VALUE = 3;
    /** Its depth, above a bit that says whether it has details. */
    static final int DEPTH = 4;

    static final int COUNTED = 5;

    // Of a call's details, which many calls lack.
    static final int LINE_TYPE = 1;
    static final int FIELDS = 2;
    static final int DETAILS_WIDTH = FIELDS + CallDetails.LINE + 1;

    // Of an event.
    static final int EVENT_TYPE = 1;
    static final int EVENT_VALUE = 2;

    // Of a message. An arrival has only the first, and the other times count from the logical send.
    static final int BYTES = 1;
    static final int RECEIVER = 2;
    static final int TAG = 3;
    static final int PHYSICAL_SEND = 4;
    static final int LOGICAL_RECEIVE = 5;
    static final int PHYSICAL_RECEIVE = 6;

    final int thread;
    final Series calls;
    final Series readings;
    final Series details;
    final Series events;
    final Series states;
    Series sends;
    Series arrivals;

    private final long[] tuple;

    ThreadRows(int thread, int counters, IntFunction<Series> ofWidth) {
        this.thread = thread;
        states = ofWidth.apply(STATE + 1);
        calls = ofWidth.apply(COUNTED + counters);
        readings = ofWidth.apply(READ + counters);
        details = ofWidth.apply(DETAILS_WIDTH);
        events = ofWidth.apply(EVENT_VALUE + 1);
        sends = ofWidth.apply(PHYSICAL_RECEIVE + 1);
        arrivals = ofWidth.apply(BYTES + 1);
        tuple = new long[Math.max(COUNTED + counters, DETAILS_WIDTH)];
    }

    @Override
    public void state(long begin, long end, int state) {
        tuple[TIME] = begin;
        tuple[LENGTH] = end - begin;
        tuple[STATE] = state;
        states.add(tuple);
    }

    @Override
    public void begin(Call call) {
        // A row is written when all is known of its call.
    }

    @Override
    public void end(Call call) {
        tuple[TIME] = call.end;
        tuple[LENGTH] = call.end - call.begin;
        tuple[TYPE] = call.type();
        tuple[VALUE] = call.value;
        tuple[DEPTH] = 2L * call.depth + (call.details.isEmpty() ? 0 : 1);
        System.arraycopy(call.details.counters, 0, tuple, COUNTED, call.details.counters.length);
        calls.add(tuple);
        if (!call.details.isEmpty()) {
            tuple[LINE_TYPE] = call.details.lineType;
            for (int field = 0; field <= CallDetails.LINE; field++) {
                tuple[FIELDS + field] = call.details.get(field);
            }
            details.add(tuple);
        }
    }

    @Override
    public void reading(long since, long time, long[] counters, boolean inMpi) {
        if (!inMpi) {
            tuple[TIME] = time;
            tuple[LENGTH] = time - since;
            System.arraycopy(counters, 0, tuple, READ, counters.length);
            readings.add(tuple);
        }
    }

    @Override
    public void event(long time, int type, long value) {
        tuple[TIME] = time;
        tuple[EVENT_TYPE] = type;
        tuple[EVENT_VALUE] = value;
        events.add(tuple);
    }

    void send(Records message) {
        tuple[TIME] = message.time();
        tuple[BYTES] = message.bytes();
        tuple[RECEIVER] = message.receiver();
        tuple[TAG] = message.tag();
        tuple[PHYSICAL_SEND] = message.physicalSend() - message.time();
        tuple[LOGICAL_RECEIVE] = message.logicalReceive() - message.time();
        tuple[PHYSICAL_RECEIVE] = message.physicalReceive() - message.time();
        sends.add(tuple);
    }

    void arrival(Records message) {
        tuple[TIME] = message.physicalReceive();
        tuple[BYTES] = message.bytes();
        arrivals.add(tuple);
    }

    private Stream<Series> all() {
        return Stream.of(calls, readings, states, details, events, sends, arrivals);
    }

    void putBuffersAway() {
        all().forEach(Series::blocks);
    }

    /** Afterwards several workers may read it at once. */
    void sort(int sortBytes) {
        putBuffersAway();

        sends = sends.inOrder(sortBytes);
        arrivals = arrivals.inOrder(sortBytes);
    }

    long bytes() {
        return all().mapToLong(Series::bytes).sum();
    }
}
