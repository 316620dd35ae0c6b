package mpj2prv.internal.merge.models.runtime;

import mpj2prv.internal.formats.extrae.RecordCursor;
import mpj2prv.internal.merge.translate.Catalog;
import mpj2prv.internal.merge.translate.EventEntry;
import mpj2prv.internal.merge.translate.EventType;
import mpj2prv.internal.merge.translate.LabelCollector;
import mpj2prv.internal.merge.translate.Model;
import mpj2prv.internal.merge.translate.Reach;
import mpj2prv.internal.merge.translate.Rule;
import mpj2prv.internal.merge.translate.TracedThread;
import mpj2prv.internal.trace.EventShape;
import mpj2prv.internal.trace.Reference;
import mpj2prv.internal.trace.Role;
import mpj2prv.internal.trace.Trait;

/** Callers, samples and user functions: the records that hold code addresses. */
final class CallStacks {
    static final int LEVELS = 100;
    static final int SAMPLES = 30_000_000;

    private static final int CALLERS = 70_000_000;
    private static final int CALLER_LINES = 80_000_000;

    private static final Rule CALLER = new Rule(
                    "caller",
                    "Writes the function and line of the call at this level of the stack.",
                    CallStacks::caller)
            .reaching(Reach.THREAD_AND_IDS);
    private static final Rule SAMPLE = new Rule(
                    "sample", "Writes the function and line at this depth of a sample.", CallStacks::sample)
            .reaching(Reach.THREAD_AND_IDS);
    private static final Rule FUNCTION = new Rule(
                    "user function",
                    "Brings the state up to date, then writes the function and line.",
                    (row, record, thread) -> {
                        thread.updateState();
                        thread.emitAddress(row.output(), record.value());
                    })
            .reaching(Reach.THREAD_AND_IDS);

    private CallStacks() {}

    static void addTo(Model model) {
        EventType callers = model.returnAddresses(CALLERS, "Caller at level 0", CALLER_LINES, "Caller line at level 0")
                .role(Role.CALLER);
        EventType samples = model.addresses(
                        SAMPLES,
                        "Sampled functions",
                        SAMPLES + LEVELS,
                        "Sampled line functions (depth 0)",
                        EventShape.POINT)
                .role(Role.SAMPLE);
        for (int level = 1; level < LEVELS; level++) {
            EventType caller = model.returnAddresses(
                            CALLERS + level,
                            "Caller at level " + level,
                            CALLER_LINES + level,
                            "Caller line at level " + level)
                    .role(Role.CALLER);
            if (level == 1) {
                caller.trait(Trait.FIRST_CALLER).lines().trait(Trait.FIRST_CALLER_LINE);
            }
            model.returnAddresses(
                            SAMPLES + level, "Sampled functions (depth " + level + ")",
                            SAMPLES + LEVELS + level, "Sampled lines functions (depth " + level + ")")
                    .role(Role.SAMPLE);
        }
        model.range(CALLERS + LEVELS, CALLERS + LEVELS, Role.CALLER, Reference.FUNCTION);
        model.range(CALLER_LINES + LEVELS, CALLER_LINES + LEVELS, Role.CALLER, Reference.LINE);
        model.row(CALLER, callers).through(CALLERS + LEVELS);
        model.row(SAMPLE, samples).through(SAMPLES + LEVELS);
        model.row(
                FUNCTION,
                model.addresses(60_000_019, "User function", 60_000_119, "User function line", EventShape.NESTED)
                        .role(Role.FUNCTION));
        model.type(Catalog.LIBRARY_TYPE, "Library").holding(Reference.LIBRARY);
    }

    private static void caller(EventEntry row, RecordCursor record, TracedThread thread) {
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
        LabelCollector labels = thread.task().findings().labels();
        labels.addBuiltIn(CALLERS + LEVELS, "Caller at level " + LEVELS, 0, Reference.FUNCTION);
        labels.addBuiltIn(CALLER_LINES + LEVELS, "Caller line at level " + LEVELS, 0, Reference.LINE);
    }

    private static void sample(EventEntry row, RecordCursor record, TracedThread thread) {
        int depth = record.type() - SAMPLES;
        if (depth == LEVELS) {
            // Its function type would be the line type of depth 0.
            thread.task().countInvalid(record);
        } else if (record.value() != 0) {
            thread.emitAddress(record.type(), record.type() + LEVELS, record.value(), depth > 0);
        }
    }
}
