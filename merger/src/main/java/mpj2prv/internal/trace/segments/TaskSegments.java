package mpj2prv.internal.trace.segments;

import mpj2prv.internal.runtime.diagnostics.Anomaly;
import mpj2prv.internal.runtime.diagnostics.Tally;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.store.TupleSorter;
import mpj2prv.internal.runtime.store.Tuples;
import mpj2prv.internal.trace.Reference;
import mpj2prv.internal.trace.State;

/**
 * Stores a task's states and events. Nearly all arrive in order and go straight into the main segment. The others are
 * sorted into a second: records that step back, and states that end long after they began.
 */
public final class TaskSegments implements TaskOutput {
    private static final int LATE_WIDTH = 5;
    private static final int LATE_STATE = -1;
    private static final long NO_PLACE = -1;
    private static final int NOT_TRACING = State.NOT_TRACING.number();

    /** A thread's state whose end has not come yet. */
    private static final class Open {
        int state;
        long actor;
        long since;
        long place;
    }

    private final RankContext context;
    private final RankSegments segments;
    private final SegmentWriter writer;
    private final long[] lateRow = new long[LATE_WIDTH];
    private TaskThreads task;
    private Tally tally;
    private Open[] open;
    private TupleSorter late;

    // Whether the task is plain so far, as {@link RankSegments#plainTasks} defines it, and whether a state has ended.
    private boolean isPlain;
    private boolean hasStates;

    public TaskSegments(RankContext context, RankSegments segments) {
        this.context = context;
        this.segments = segments;
        writer = new SegmentWriter(segments);
    }

    @Override
    public void start(TaskThreads next, Tally itsTally) {
        task = next;
        tally = itsTally;
        open = new Open[task.threadCount()];
        for (int thread = 0; thread < open.length; thread++) {
            open[thread] = new Open();
        }
        isPlain = open.length == 1 && !(task instanceof Lane);
        hasStates = false;
        int sharers = task instanceof Lane ? Math.min(Lane.MOST, task.threadCount()) : 1;
        late = new TupleSorter(context.store(), LATE_WIDTH, 1, context.budget().bytesPerWorker() / 4 / sharers);
        writer.start(task, Segment.Kind.MAIN);
    }

    @Override
    public void state(long actor, long time, int state) {
        Open current = open[Actor.thread(actor)];
        long duration = time - current.since;
        isPlain &= duration >= 0 && isPlain(actor, state);
        hasStates |= current.state != 0 && duration > 0;
        if (current.state != 0 && (duration <= 0 || !writer.fillState(current.place, current.state, duration))) {
            closeLate(current, time);
        }
        current.state = state;
        current.actor = actor;
        current.since = time;
        current.place = state != 0 && writer.accepts(time) ? writer.reserveState(actor, time) : NO_PLACE;
    }

    @Override
    public void stateAndEvent(long actor, long time, int state, int type, long value) {
        Open current = open[Actor.thread(actor)];
        boolean usual = state != 0 && current.state != 0 && writer.accepts(time - 1);
        if (usual && writer.fillState(current.place, current.state, time - current.since)) {
            isPlain &= isPlain(actor, state);
            hasStates = true;
            current.state = state;
            current.actor = actor;
            current.since = time;
            current.place = writer.reserveStateWithEvent(actor, time, type, value);
        } else {
            TaskOutput.super.stateAndEvent(actor, time, state, type, value);
        }
    }

    private static boolean isPlain(long actor, int state) {
        return state != NOT_TRACING && Actor.virtualThread(actor) == 0;
    }

    private void closeLate(Open current, long end) {
        if (end > current.since) {
            addLate(current.actor, current.since, current.state, end, LATE_STATE);
        } else if (end < current.since) {
            tally.count(Anomaly.BACKWARD_STATE);
        }
    }

    @Override
    public void event(long actor, long time, int type, long value, Reference reference) {
        if (writer.accepts(time)) {
            writer.event(actor, time, type, value, reference.code());
        } else {
            addLate(actor, time, type, value, reference.code());
        }
    }

    @Override
    public void reading(long actor, long time, int[] types, long[] values) {
        if (!writer.accepts(time) || !writer.reading(actor, time, types, values)) {
            TaskOutput.super.reading(actor, time, types, values);
        }
    }

    private void addLate(long actor, long time, int type, long value, int reference) {
        lateRow[0] = time;
        lateRow[1] = actor;
        lateRow[2] = type;
        lateRow[3] = value;
        lateRow[4] = reference;
        late.add(lateRow);
    }

    @Override
    public void finish() {
        for (Open last : open) {
            if (last.state != 0 && !writer.fillState(last.place, last.state, Item.UNTIL_END)) {
                addLate(last.actor, last.since, last.state, Item.UNTIL_END, LATE_STATE);
            }
        }
        writer.finish();
        writer.start(task, Segment.Kind.LATE);
        Tuples rows = late.sorted();
        for (long[] row; (row = rows.next()) != null; ) {
            if (row[4] == LATE_STATE) {
                writer.longState(row[1], row[0], (int) row[2], row[3]);
            } else {
                writer.event(row[1], row[0], (int) row[2], row[3], (int) row[4]);
            }
        }
        writer.finish();
        late.release();
        if (isPlain && hasStates) {
            segments.addPlainTask(task.index());
        }
    }
}
