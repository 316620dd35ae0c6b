package mpj2prv.internal.formats.paraver;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.function.LongSupplier;
import mpj2prv.internal.trace.Cells;
import mpj2prv.internal.trace.Records;

/**
 * Gives the states that end at -1 their end: the begin of their thread's next state, or else the end of the trace.
 * That lies further on in the file, so the first such state sets off one more reading of it.
 */
final class OpenStates implements LongSupplier {
    private static final int NONE = -1;

    private final TraceFile trace;
    private final IntPredicate threads;
    private LongArrayList ends;
    private int taken;

    /** It will be asked only about those {@code threads}. */
    OpenStates(TraceFile trace, IntPredicate threads) {
        this.threads = threads;
        this.trace = trace;
    }

    /** For one such state after another, in file order. */
    @Override
    public long getAsLong() {
        if (ends == null) {
            findEnds();
        }
        return ends.getLong(taken++);
    }

    private void findEnds() {
        // Until its end is found, a state's entry holds its begin.
        ends = new LongArrayList();
        int[] open = new int[trace.header().threads()];
        Arrays.fill(open, NONE);
        long[] latest = {trace.header().endTime()};
        Consumer<Records> visitor = record -> {
            while (record.next()) {
                latest[0] = Math.max(latest[0], record.time());
                if (record.kind() == Records.STATE) {
                    latest[0] = Math.max(latest[0], record.end());
                    if (threads.test(record.thread())) {
                        note(record, open);
                    }
                }
            }
        };
        trace.read(1, visitor, (line, cause) -> {}, () -> Cells.OPEN_END, new LineTotals());
        for (int state : open) {
            if (state != NONE) {
                ends.set(state, latest[0]);
            }
        }
    }

    private void note(Records state, int[] open) {
        int before = open[state.thread()];
        boolean isOpen = state.end() == Cells.OPEN_END;
        if (before != NONE && (state.time() >= ends.getLong(before) || isOpen)) {
            ends.set(before, Math.max(ends.getLong(before), state.time()));
            open[state.thread()] = NONE;
        }
        if (isOpen) {
            open[state.thread()] = ends.size();
            ends.add(state.time());
        }
    }
}
