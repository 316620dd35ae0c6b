package mpj2prv.internal.merge.translate;

import mpj2prv.internal.formats.extrae.RecordCursor;

/** The rules that several models share. */
public final class Rules {
    public static final Rule SILENT =
            new Rule("silent", "Nothing but its counters.", (row, record, thread) -> {}).reaching(Reach.THREAD);

    public static final Rule VALUE = new Rule(
                    "value",
                    "Writes the record's value.",
                    (row, record, thread) -> thread.emit(row.type(), record.value()))
            .reaching(Reach.THREAD);

    public static final Rule CHECKED_VALUE = new Rule(
                    "checked value",
                    "Brings the state up to date, then writes the record's value.",
                    (row, record, thread) -> {
                        thread.updateState();
                        thread.emit(row.type(), record.value());
                    })
            .reaching(Reach.THREAD);

    public static final Rule PARAMETER = new Rule(
                    "parameter",
                    "Writes the record's parameter.",
                    (row, record, thread) -> thread.emit(row.type(), record.param()))
            .reaching(Reach.THREAD);

    public static final Rule REGION = new Rule(
                    "region", "Enters or leaves the state, and writes the record's value.", Rules::region)
            .reaching(Reach.THREAD);

    public static final Rule CALL = new Rule(
                    "call", "Enters the state and writes the call's value, or leaves it and writes 0.", Rules::call)
            .reaching(Reach.THREAD);

    public static final Rule CODED_CALL = new Rule(
                    "coded call",
                    "A call that is named by the record's parameter.",
                    (row, record, thread) -> codedCall(row, record.param(), record.value() == 1, thread))
            .reaching(Reach.THREAD);

    public static final Rule ADDRESS = new Rule(
                    "address",
                    "Writes the function and the source line of an address.",
                    (row, record, thread) -> thread.emitAddress(row.output(), record.value()))
            .reaching(Reach.THREAD_AND_IDS);

    public static final Rule ADDRESS_REGION = new Rule(
                    "address region",
                    "Enters the state at an address or leaves it at 0, and writes the function and line.",
                    (row, record, thread) -> {
                        thread.enterOrLeave(row.state(), record.isBegin());
                        thread.emitAddress(row.output(), record.value());
                    })
            .reaching(Reach.THREAD_AND_IDS);

    public static final Rule OUTPUT_ONLY = new Rule(
            "output only",
            "The tracer never writes this type, so it is counted as invalid.",
            (row, record, thread) -> thread.task().countInvalid(record));

    private Rules() {}

    public static void region(EventEntry row, RecordCursor record, TracedThread thread) {
        thread.enterOrLeaveAndEmit(row.state(), record.isBegin(), row.type(), record.value());
    }

    public static void call(EventEntry row, RecordCursor record, TracedThread thread) {
        boolean begins = record.isBegin();
        thread.enterOrLeaveAndEmit(row.state(), begins, row.type(), begins ? row.code() : 0);
    }

    public static void codedCall(EventEntry row, long code, boolean begins, TracedThread thread) {
        thread.enterOrLeaveAndEmit(row.codes().stateOf(code), begins, row.type(), begins ? code : 0);
    }
}
