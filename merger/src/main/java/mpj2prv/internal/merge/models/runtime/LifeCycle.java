package mpj2prv.internal.merge.models.runtime;

import mpj2prv.internal.formats.extrae.RecordCursor;
import mpj2prv.internal.formats.extrae.RecordTypes;
import mpj2prv.internal.merge.translate.EventEntry;
import mpj2prv.internal.merge.translate.EventType;
import mpj2prv.internal.merge.translate.Model;
import mpj2prv.internal.merge.translate.Rule;
import mpj2prv.internal.merge.translate.Rules;
import mpj2prv.internal.merge.translate.TracedTask;
import mpj2prv.internal.merge.translate.TracedThread;
import mpj2prv.internal.trace.EventShape;
import mpj2prv.internal.trace.State;
import mpj2prv.internal.trace.Trait;

/** Start and end, flushes, and switching the tracing or its mode. */
public final class LifeCycle {
    static final int DETAILED = 1;

    private static final int BURSTS = 2;
    private static final int PROFILING = 3;
    private static final int DISABLED = 4;
    private static final int PROCESS_ID = 40_000_036;
    private static final int PARENT_ID = 40_000_037;
    private static final int FORK_DEPTH = 40_000_038;
    private static final int RAW_CLOCK = 40_000_050;

    private static final Rule APPLICATION = new Rule(
            "application",
            "Writes the value and the uncorrected time; the end leaves the current state.",
            LifeCycle::application);
    private static final Rule START =
            new Rule("tracer start", "A region whose begin also writes the process ids.", (row, record, thread) -> {
                Rules.region(row, record, thread);
                if (record.isBegin()) {
                    emitProcessIds(record, thread);
                }
            });
    private static final Rule FLUSH = new Rule(
            "flush",
            "A region. While tracing is off, the tracer writes no closing record, and this one ends the task.",
            (row, record, thread) -> {
                Rules.region(row, record, thread);
                if (!record.isBegin() && thread.number() == 0) {
                    thread.task().ending().noteFlush();
                }
            });
    private static final Rule MODE = new Rule(
            "mode", "Resets the thread's states to those of the mode, and writes it.", (row, record, thread) -> {
                enterMode(record.value(), thread);
                thread.emit(row.type(), record.value());
            });
    private static final Rule BURST = new Rule(
            "burst",
            "Enters or leaves the state, and writes only its counters.",
            (row, record, thread) -> thread.enterOrLeave(row.state(), record.isBegin()));
    private static final Rule SWITCH = new Rule(
            "tracing switch",
            "All the task's threads enter the state at 0 and leave it at 1; writes the value.",
            LifeCycle::switchTracing);
    private static final Rule MUTE = new Rule(
            "mute", "From value 0 to the next other value, the task writes no events.", (row, record, thread) -> {
                thread.pushOrPop(row.state(), !record.isBegin());
                if (!record.isBegin()) {
                    thread.updateState();
                }
                thread.task().mute(!record.isBegin());
                thread.task().ending().noteMute(!record.isBegin());
            });

    private LifeCycle() {}

    static void addTo(Model model) {
        model.row(
                APPLICATION,
                model.type(RecordTypes.APPLICATION, "Application").region().colour(6));
        model.row(
                        START,
                        model.type(RecordTypes.TRACER_INIT, "Trace initialization")
                                .region()
                                .colour(6))
                .in(State.OTHERS);
        model.row(
                        FLUSH,
                        model.type(RecordTypes.FLUSH, "Flushing Traces")
                                .trait(Trait.FLUSH)
                                .region()
                                .colour(6))
                .in(State.IO);
        model.row(40_000_009, Rules.SILENT);
        EventType tracing =
                model.type(40_000_012, "Tracing").shape(EventShape.SETTING).colour(6);
        model.row(SWITCH, tracing.values(0, "Disabled", "Enabled")).in(State.NOT_TRACING);
        model.row(40_000_014, MUTE).in(State.NOT_TRACING);
        model.row(RecordTypes.BURST, BURST).in(State.RUNNING);
        EventType mode = model.type(40_000_018, "Tracing mode")
                .trait(Trait.TRACING_MODE)
                .shape(EventShape.SETTING)
                .colour(9);
        model.row(MODE, mode.values(DETAILED, "Detailed", "CPU Bursts"));
        model.type(PROCESS_ID, "Process IDentifier").colour(6);
        model.type(PARENT_ID, "Parent Process IDentifier").colour(6);
        model.type(FORK_DEPTH, "fork() depth").colour(6);
        model.type(RAW_CLOCK, "RAW clock() value from system").colour(6);
    }

    public static void emitProcessIds(RecordCursor record, TracedThread thread) {
        thread.emit(PROCESS_ID, Integer.toUnsignedLong(record.partner()));
        thread.emit(PARENT_ID, record.size());
        thread.emit(FORK_DEPTH, Integer.toUnsignedLong(record.tag()));
    }

    static void enterMode(long mode, TracedThread thread) {
        State base = thread.number() == 0 && mode != BURSTS ? State.RUNNING : State.IDLE;
        thread.resetStates(mode == PROFILING ? State.PROFILING : mode == DISABLED ? State.NOT_TRACING : base);
        thread.updateState();
    }

    private static void application(EventEntry row, RecordCursor record, TracedThread thread) {
        if (!record.isBegin()) {
            thread.popAny();
            thread.task().ending().noteClosingRecord();
        }
        thread.updateState();
        thread.emit(row.type(), record.value());
        thread.emit(RAW_CLOCK, record.time());
    }

    private static void switchTracing(EventEntry row, RecordCursor record, TracedThread thread) {
        TracedTask task = thread.task();
        for (int other = 0; other < task.threadCount(); other++) {
            thread.sibling(other).enterOrLeave(row.state(), !record.isBegin());
        }
        thread.emit(row.type(), record.value());
        task.justSwitchedTracing(true);
        task.ending().noteSwitch(record.isBegin());
    }
}
