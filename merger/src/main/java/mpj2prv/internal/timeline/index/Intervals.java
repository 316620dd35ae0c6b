package mpj2prv.internal.timeline.index;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import mpj2prv.internal.runtime.store.Tuples;

/** Feeds a series to its tree. Most records are intervals already; each event is made into one. */
final class Intervals {
    /** A trace that never returns from its functions must not fill the memory. */
    private static final int DEEPEST_CALL = 4096;

    private static final long NEVER = -1;

    private final Layer layer;
    private final TreeBuilder tree;
    private final int firstThread;
    // Of each thread's latest event, or of the end of its latest state.
    private final long[] times;
    private final long[] values;
    private final boolean[] returned;
    private final LongArrayList[] callers;

    Intervals(Layer layer, int band, IndexShape shape, TreeBuilder tree) {
        this.layer = layer;
        this.tree = tree;
        firstThread = shape.firstThread(band);
        times = new long[Layer.comesWhole(layer.id()) ? 0 : shape.threadsOf(band)];
        Arrays.fill(times, NEVER);
        values = new long[times.length];
        returned = new boolean[times.length];
        callers = new LongArrayList[layer.nests() ? times.length : 0];
        Arrays.setAll(callers, unused -> new LongArrayList());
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
            int thread = (int) row[SeriesColumns.THREAD] - firstThread;
            long time = row[SeriesColumns.TIME];
            long end = time + row[SeriesColumns.LENGTH];
            // Some tracers give a thread one state twice at once. It is drawn, and counted, once.
            boolean twice = time < times[thread] && row[SeriesColumns.VALUE] == values[thread];
            if (!twice || end > times[thread]) {
                long begin = twice ? times[thread] : time;
                tree.at(time).add(row[SeriesColumns.THREAD], begin, end - begin, row[SeriesColumns.VALUE], 0);
                times[thread] = end;
                values[thread] = row[SeriesColumns.VALUE];
            }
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
            times[thread] = row[SeriesColumns.TIME];
            values[thread] = callers.length == 0 ? value : enterOrLeave(callers[thread], value);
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
    private static long enterOrLeave(LongArrayList stack, long function) {
        if (function == 0 && !stack.isEmpty()) {
            stack.popLong();
        } else if (function != 0) {
            if (stack.size() == DEEPEST_CALL) {
                stack.removeElements(0, DEEPEST_CALL / 2);
            }
            stack.push(function);
        }
        return stack.isEmpty() ? 0 : stack.topLong();
    }
}
