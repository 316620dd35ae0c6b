package mpj2prv.internal.timeline.index;

import java.util.Arrays;
import mpj2prv.internal.runtime.store.Tuples;
import mpj2prv.internal.trace.Role;
import mpj2prv.internal.trace.Roles;
import mpj2prv.internal.trace.calls.CallStack;
import mpj2prv.internal.trace.calls.EventUse;
import mpj2prv.internal.trace.calls.EventUses;

/** Feeds a series to its tree. Most records are intervals already; each event is made into one. */
final class Intervals {

    private static final long NEVER = -1;

    private final Layer layer;
    private final TreeBuilder tree;
    private final int firstThread;
    private final boolean isOfCallers;
    // Of each thread's latest event.
    private final long[] times;
    private final long[] values;
    private final boolean[] returned;

    // For a layer of functions, where an exit returns to the caller; else null.
    private final EventUse use;
    private final CallStack[] stacks;

    Intervals(Layer layer, int band, IndexShape shape, Roles roles, TreeBuilder tree) {
        this.layer = layer;
        this.tree = tree;
        isOfCallers = layer.holdsEvents() && roles.of((int) layer.id()).role() == Role.CALLER;
        firstThread = shape.firstThread(band);
        times = new long[Layer.comesWhole(layer.id()) ? 0 : shape.threadsOf(band)];
        Arrays.fill(times, NEVER);
        values = new long[times.length];
        returned = new boolean[times.length];
        use = layer.nests() ? EventUses.ofAllLasting(roles).of((int) layer.id()) : null;
        stacks = new CallStack[layer.nests() ? times.length : 0];
        Arrays.setAll(stacks, unused -> new CallStack());
    }

    void feed(Tuples rows, long endTime) {
        if (layer.id() == Layer.STATES) {
            feedStates(rows);
        } else if (Layer.comesWhole(layer.id())) {
            feedWhole(rows);
        } else if (layer.readings()) {
            feedReadings(rows);
        } else {
            feedEvents(rows, endTime);
        }
    }

    private void feedStates(Tuples rows) {
        for (long[] row; (row = rows.next()) != null; ) {
            long time = row[SeriesColumns.TIME];
            tree.at(time).add(row[SeriesColumns.THREAD], time, row[SeriesColumns.LENGTH], row[SeriesColumns.VALUE], 0);
        }
    }

    private void feedWhole(Tuples rows) {
        long[] record = new long[Layer.columnsOf(layer.id())];
        for (long[] row; (row = rows.next()) != null; ) {
            System.arraycopy(row, 1, record, 0, record.length);
            tree.at(row[SeriesColumns.TIME]).add(record);
        }
    }

    private void feedReadings(Tuples rows) {
        for (long[] row; (row = rows.next()) != null; ) {
            int thread = (int) row[SeriesColumns.THREAD] - firstThread;
            long time = row[SeriesColumns.TIME];
            long begin = Math.max(times[thread], time - row[SeriesColumns.LENGTH]);
            tree.at(time).add(row[SeriesColumns.THREAD], begin, time - begin, row[SeriesColumns.VALUE], 0);
            times[thread] = time;
        }
    }

    private void feedEvents(Tuples rows, long endTime) {
        for (long[] row; (row = rows.next()) != null; ) {
            int thread = (int) row[SeriesColumns.THREAD] - firstThread;
            long value = row[SeriesColumns.VALUE];
            close(thread, row[SeriesColumns.TIME]);
            times[thread] = isOfCallers && value == SeriesColumns.END_OF_CALL ? NEVER : row[SeriesColumns.TIME];
            values[thread] = use == null ? value : enterOrLeave(stacks[thread], times[thread], value);
            returned[thread] = values[thread] != value;
        }
        for (int thread = 0; thread < times.length; thread++) {
            close(thread, endTime);
        }
    }

    private void close(int thread, long time) {
        long begin = times[thread];
        if (begin != NEVER) {
            tree.at(time)
                    .add((long) firstThread + thread, begin, time - begin, values[thread], returned[thread] ? 1 : 0);
        }
    }

    /** Returns the function that runs afterwards. */
    private long enterOrLeave(CallStack stack, long time, long function) {
        stack.apply(use, time, function);
        return stack.innermost(use) == null ? 0 : stack.innermost(use).value;
    }
}
