package mpj2prv.internal.formats.perfetto;

import java.util.Locale;
import mpj2prv.internal.trace.Definitions;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.Labels;
import mpj2prv.internal.trace.Records;
import mpj2prv.internal.trace.calls.Call;
import mpj2prv.internal.trace.calls.CallDetails;
import mpj2prv.internal.trace.calls.CallFold;
import mpj2prv.internal.trace.calls.NameTable;
import mpj2prv.internal.trace.calls.ThreadListener;

/** One fold's sequence of Perfetto's events. */
final class EventWriter implements CallFold.Sink {
    /** Words that are used as they are: as names, categories or the names of arguments. */
    private enum Word {
        SEND,
        RECEIVE,
        MESSAGE,
        LINK,
        STATE,
        EVENT,
        BYTES,
        TAG,
        TO,
        FROM,
        VALUE,
        LABEL,
        CALLER,
        CALL_SITE,
        COMMUNICATOR,
        IS_ROOT,
        BYTES_SENT,
        BYTES_RECEIVED;

        @SuppressWarnings("EnumOrdinal") // Each file spells the words out, so their ids may change.
        long id() {
            return ordinal() + 1L;
        }
    }

    private static final boolean[] BOTH_ENDS = {true, false};
    private static final int FLOW_BITS = 40;
    private static final int NAME_TABLES = 3;
    private static final int TEXT_TABLES = 3;

    final Packets out;
    long backwardMessages;

    private final Tracks tracks;
    private final Definitions definitions;
    private final Interned callNames;
    private final Interned stateNames;
    private final Interned typeNames;
    private final Interned kinds;
    private final Interned code;
    private final Interned valueLabels;
    private final Interned threadNames;
    private final int callerType;
    private long flows;
    private int event;

    EventWriter(Packets out, Tracks tracks, Definitions definitions) {
        this.out = out;
        this.tracks = tracks;
        this.definitions = definitions;
        callerType = definitions.roles().callerType(0);
        Labels labels = definitions.labels();
        callNames = new Interned(out, Proto.NAMES, 0, NAME_TABLES, NameTable.ofCalls(labels));
        stateNames = new Interned(out, Proto.NAMES, 1, NAME_TABLES, (unused, state) -> labels.stateName((int) state));
        typeNames = new Interned(out, Proto.NAMES, 2, NAME_TABLES, (type, unused) -> NameTable.typeName(labels, type));
        kinds = new Interned(
                out,
                Proto.CATEGORIES,
                0,
                1,
                (type, unused) -> Call.kindOf(definitions.roles().of(type).role()));
        code = new Interned(out, Proto.ARGUMENT_TEXTS, 0, TEXT_TABLES, NameTable.ofCode(labels));
        valueLabels = new Interned(
                out,
                Proto.ARGUMENT_TEXTS,
                1,
                TEXT_TABLES,
                (type, value) -> labels.valueLabel(type, value).orElseThrow());
        threadNames = new Interned(
                out,
                Proto.ARGUMENT_TEXTS,
                2,
                TEXT_TABLES,
                (unused, thread) -> definitions.header().threadName((int) thread));
        for (Word word : Word.values()) {
            for (int list : new int[] {Proto.NAMES, Proto.CATEGORIES, Proto.ARGUMENT_NAMES}) {
                Interned.spell(out, list, word.id(), word.name().toLowerCase(Locale.ROOT));
            }
        }
    }

    @Override
    public ThreadListener listenerOf(int thread) {
        return new ThreadTracks(thread, tracks, this);
    }

    private Packets begin(long time, int type, long track) {
        event = out.beginEvent(time, type, track);
        return out;
    }

    private void end() {
        out.close(event).end();
    }

    private void argument(Word name, int field, long value) {
        int argument = out.open(Proto.ARGUMENT);
        out.number(Proto.ARGUMENT_NAME_ID, name.id()).number(field, value).close(argument);
    }

    private void argumentIfKnown(Word name, int field, long value) {
        if (value != Call.UNKNOWN) {
            argument(name, field, value);
        }
    }

    void state(long track, long begin, long end, int state) {
        long name = stateNames.idOf(0, state);
        begin(begin, Proto.BEGIN, track).name(name, Word.STATE.id());
        end();
        begin(end, Proto.END, track);
        end();
    }

    void beginCall(long track, long time, Call call) {
        long name = callNames.idOf(call.type(), call.value);
        long kind = kinds.idOf(call.type(), 0);
        begin(time, Proto.BEGIN, track).name(name, kind);
        end();
    }

    /** Perfetto adds the arguments of a slice's end to those of its begin, and only by now are all known. */
    void endCall(long track, long time, Call call) {
        if (!call.details.isEmpty()) {
            endWithDetails(track, time, call.details);
        } else {
            begin(time, Proto.END, track);
            end();
        }
    }

    private void endWithDetails(long track, long time, CallDetails details) {
        long caller = codeId(callerType, details.get(CallDetails.CALLER));
        long line = codeId(details.lineType, details.get(CallDetails.LINE));
        begin(time, Proto.END, track);
        argumentIfKnown(Word.CALLER, Proto.TEXT_ID, caller);
        argumentIfKnown(Word.CALL_SITE, Proto.TEXT_ID, line);
        argumentIfKnown(Word.COMMUNICATOR, Proto.SIGNED_VALUE, details.get(CallDetails.COMMUNICATOR));
        argumentIfKnown(Word.IS_ROOT, Proto.SIGNED_VALUE, details.get(CallDetails.ROOT, 0) != 0 ? 1 : Call.UNKNOWN);
        argumentIfKnown(Word.BYTES_SENT, Proto.SIGNED_VALUE, details.get(CallDetails.BYTES_SENT));
        argumentIfKnown(Word.BYTES_RECEIVED, Proto.SIGNED_VALUE, details.get(CallDetails.BYTES_RECEIVED));
        end();
    }

    private long codeId(int type, long value) {
        return value == Call.UNKNOWN ? value : code.idOf(type, value);
    }

    void instant(long track, long time, int type, long value) {
        long name = typeNames.idOf(type, 0);
        long label =
                definitions.labels().valueLabel(type, value).isPresent() ? valueLabels.idOf(type, value) : Call.UNKNOWN;
        begin(time, Proto.INSTANT, track).name(name, Word.EVENT.id());
        argument(Word.VALUE, Proto.UNSIGNED_VALUE, value);
        argumentIfKnown(Word.LABEL, Proto.TEXT_ID, label);
        end();
    }

    void count(long track, long time, double value) {
        begin(time, Proto.COUNT, track).fixed(Proto.COUNTER_VALUE, Double.doubleToRawLongBits(value));
        end();
    }

    /**
     * A flow between the calls themselves would be drawn to the receive's begin, and so backwards wherever that waits. So it
     * joins two instants, at the message's own times.
     */
    @Override
    public void message(Records message) {

        Header header = definitions.header();
        boolean betweenTasks = header.taskOf(message.thread()) != header.taskOf(message.receiver());
        boolean forwards = message.physicalReceive() >= message.time();
        backwardMessages += forwards ? 0 : 1;
        long flow = (long) out.sequence() << FLOW_BITS | ++flows;
        for (boolean leaves : BOTH_ENDS) {
            long partner = threadNames.idOf(0, leaves ? message.receiver() : message.thread());
            begin(
                    leaves ? message.time() : message.physicalReceive(),
                    Proto.INSTANT,
                    tracks.ofMessages(leaves ? message.thread() : message.receiver()));
            out.name((leaves ? Word.SEND : Word.RECEIVE).id(), (betweenTasks ? Word.MESSAGE : Word.LINK).id());
            argument(leaves ? Word.TO : Word.FROM, Proto.TEXT_ID, partner);
            argument(Word.BYTES, Proto.SIGNED_VALUE, message.bytes());
            argument(Word.TAG, Proto.SIGNED_VALUE, message.tag());
            if (forwards) {
                out.fixed(leaves ? Proto.FLOW : Proto.FLOW_END, flow);
            }
            end();
        }
    }
}
