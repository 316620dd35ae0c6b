package mpj2prv.internal.merge.models.runtime;

import mpj2prv.internal.formats.extrae.RecordCursor;
import mpj2prv.internal.formats.extrae.RecordTypes;
import mpj2prv.internal.merge.translate.EventEntry;
import mpj2prv.internal.merge.translate.EventType;
import mpj2prv.internal.merge.translate.Model;
import mpj2prv.internal.merge.translate.Rule;
import mpj2prv.internal.merge.translate.TracedThread;
import mpj2prv.internal.runtime.threads.Budget;
import mpj2prv.internal.trace.EventShape;
import mpj2prv.internal.trace.State;

/** What the on-line analysis decided during the run. Its one record type holds the event's type in its value. */
final class OnlineAnalysis {
    private static final int ANALYSIS = 666_000;
    private static final int PERIOD = 666_001;
    private static final int DETAIL = 666_002;
    private static final int RAW_PERIOD = 666_003;
    private static final int BEST_ITERATIONS = 666_004;
    private static final int CLUSTER = 90_000_001;
    private static final int CLUSTER_SUPPORT = 92_000_001;
    private static final int GREMLINS = 93_000_001;
    private static final int FULL_DETAIL = 3;

    private OnlineAnalysis() {}

    static void addTo(Model model) {
        model.row(
                50_000,
                new Rule(
                        "on-line",
                        "Writes the parameter under the type in the value; messages are matched only in full detail.",
                        OnlineAnalysis::apply));
        model.type(ANALYSIS, "On-line analysis").region().colour(9);
        level(model, PERIOD, "Representative periods")
                .values(0, "Non-periodic zone")
                .counted(value -> "Period #" + value);
        level(model, DETAIL, "Detail level")
                .shape(EventShape.SETTING)
                .values(0, "Not tracing", "Profiling", "Burst mode", "Detail mode");
        level(model, RAW_PERIOD, "Raw periodic zone")
                .values(0, "Non-periodic zone")
                .counted(value -> "Raw period #" + value);
        level(model, BEST_ITERATIONS, "Raw best iterations")
                .counted(value -> "Selected iterations from period #" + value);
        level(model, CLUSTER, "Cluster ID")
                .values(0, "End", "Missing Data", "Duration Filtered", "Range Filtered", "Threshold Filtered", "Noise")
                .counted(value -> "Cluster " + (value - 5));
        level(model, CLUSTER_SUPPORT, "Cluster support");
        level(model, GREMLINS, "Gremlins");
    }

    private static EventType level(Model model, int number, String title) {
        return model.type(number, title).shape(EventShape.LEVEL).colour(9);
    }

    private static void apply(EventEntry row, RecordCursor record, TracedThread thread) {
        int type = Budget.clamp(record.value(), -1, Integer.MAX_VALUE);
        long value = record.param();
        switch (type) {
            case ANALYSIS -> {
                thread.enterOrLeave(State.ONLINE_ANALYSIS, value == 1);
                thread.emit(type, value);
            }
            case DETAIL -> {
                thread.task().mailbox().setOpen(value == FULL_DETAIL);
                // The levels are the tracing modes, counted from the other end.
                LifeCycle.enterMode(LifeCycle.DETAILED + FULL_DETAIL - value, thread);
                thread.emit(type, value);
            }
            case PERIOD, RAW_PERIOD, BEST_ITERATIONS, CLUSTER -> thread.emitCounted(type, value);
            case CLUSTER_SUPPORT, GREMLINS -> thread.emit(type, value);
            case RecordTypes.BURST -> thread.enterOrLeave(State.RUNNING, value == 1);
            default -> {
                if (!Measurements.emitOldStatistic(record, thread)) {
                    thread.task().countInvalid(record);
                }
            }
        }
    }
}
