package mpj2prv.internal.models.runtime;

import mpj2prv.internal.extrae.RecordCursor;
import mpj2prv.internal.runs.Reference;
import mpj2prv.internal.translate.Catalog;
import mpj2prv.internal.translate.EventType;
import mpj2prv.internal.translate.Labels;
import mpj2prv.internal.translate.Model;
import mpj2prv.internal.translate.Row;
import mpj2prv.internal.translate.Rule;
import mpj2prv.internal.translate.TracedThread;

/** Callers, samples and user functions: the records that hold code addresses. */
final class CallStacks {
    static final int LEVELS = 100;
    static final int SAMPLES = 30_000_000;

    private static final int CALLERS = 70_000_000;
    private static final int CALLER_LINES = 80_000_000;

    private static final Rule CALLER = new Rule(
            "caller", "Writes the function and line of the call at this level of the stack.", CallStacks::caller);
    private static final Rule SAMPLE =
            new Rule("sample", "Writes the function and line at this depth of a sample.", CallStacks::sample);
    private static final Rule FUNCTION = new Rule(
            "user function",
            "Brings the state up to date, then writes the function and line.",
            (row, record, thread) -> {
                thread.updateState();
                thread.emitAddress(row.output(), record.value());
            });

    private CallStacks() {}

    static void addTo(Model model) {
        EventType callers = model.returnAddresses(CALLERS, "Caller at level 0", CALLER_LINES, "Caller line at level 0");
        EventType samples = model.addresses(
                SAMPLES,
                "Sampled functions",
                SAMPLES + LEVELS,
                "Sampled line functions (depth 0)",
                EventType.Shape.POINT);
        for (int level = 1; level < LEVELS; level++) {
            model.returnAddresses(
                    CALLERS + level, "Caller at level " + level, CALLER_LINES + level, "Caller line at level " + level);
            model.returnAddresses(
                    SAMPLES + level, "Sampled functions (depth " + level + ")",
                    SAMPLES + LEVELS + level, "Sampled lines functions (depth " + level + ")");
        }
        model.row(CALLER, callers).through(CALLERS + LEVELS);
        model.row(SAMPLE, samples).through(SAMPLES + LEVELS);
        model.row(
                FUNCTION,
                model.addresses(60_000_019, "User function", 60_000_119, "User function line", EventType.Shape.NESTED));
        model.type(Catalog.LIBRARY_TYPE, "Library").holding(Reference.LIBRARY);
    }

    private static void caller(Row row, RecordCursor record, TracedThread thread) {
        int level = record.type() - CALLERS;
        thread.updateState();
        thread.emitAddress(record.type(), CALLER_LINES + level, record.value(), true);
        if (level == LEVELS) {
            declareDeepest(thread);
        } else {
            DynamicMemory.noteCaller(level, record.value(), thread);
        }
    }

    private static void declareDeepest(TracedThread thread) {
        Labels labels = thread.task().findings().labels();
        labels.addBuiltIn(CALLERS + LEVELS, "Caller at level " + LEVELS, 0, Reference.FUNCTION);
        labels.addBuiltIn(CALLER_LINES + LEVELS, "Caller line at level " + LEVELS, 0, Reference.LINE);
    }

    private static void sample(Row row, RecordCursor record, TracedThread thread) {
        int depth = record.type() - SAMPLES;
        if (depth == LEVELS) {
            // Its function type would be the line type of depth 0.
            thread.task().countInvalid(record);
        } else if (record.value() != 0) {
            thread.emitAddress(record.type(), record.type() + LEVELS, record.value(), depth > 0);
        }
    }
}
