package mpj2prv.internal.analysis.activity;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.numbers.RadixSort;
import mpj2prv.internal.runtime.store.BlockStore;
import mpj2prv.internal.runtime.store.Series;
import mpj2prv.internal.runtime.store.Tuples;
import mpj2prv.internal.runtime.threads.Budget;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.Needs;
import mpj2prv.internal.trace.RecordSink;
import mpj2prv.internal.trace.Records;
import mpj2prv.internal.trace.Span;
import mpj2prv.internal.trace.calls.Call;
import mpj2prv.internal.trace.clocks.Clocks;
import mpj2prv.internal.trace.segments.Trace;

/**
 * What one reading of the whole time keeps, so that the report of a range need read only around that range.
 *
 * <p>The time is divided into equal cells, and a reading can start at any cell's begin. For that, the outline keeps the states
 * and functions that cross from one cell into another, and opens them again. MPI calls and messages are too many for that.
 * Of them it keeps only how far they reach, and the reading is widened until it has them whole. For example, with cells of
 * 10, a function from 3 to 95 is opened again by a reading from 40, whereas an MPI call from 27 to 45 moves that reading to 20.
 */
public final class ActivityOutline {
    private static final int MOST_CELLS = 4096;

    /** A thread has about this many stored bytes in a cell, at least, so the outline stays small beside the trace. */
    private static final int LEAST_BYTES_PER_CELL = 512;

    // The columns of a state or a call that crosses cells. A state has its number as the value.
    private static final int BEGIN = 0;
    private static final int DEPTH = 1;
    private static final int END = 2;
    private static final int TYPE = 3;
    private static final int VALUE = 4;
    private static final long OF_STATE = -1;

    /** The best estimate of the clocks: that of the messages, or else that of the meetings. */
    public Clocks clocksOfReplay;

    /** Whether the run's {@link Meetings} are regular. */
    public boolean hasMeetings;

    Clocks clocksOfMessages;
    final OpenFiles[] files;
    final boolean isUsed;

    private final RankContext context;
    private final int cellBits;
    private final int cells;
    private final Series[] crossing;
    private final ThreadTimes[] times;

    /** By cell: the latest end of what begins in it, and the negated earliest begin of what ends in it. All workers write here. */
    private final AtomicLongArray reach;

    /** All ranks call this together. Unless it {@code isUsed}, the outline has one cell, which nothing crosses. */
    ActivityOutline(Trace trace, boolean isUsed) {
        Header header = trace.definitions().header();
        context = trace.context();
        this.isUsed = isUsed;
        files = new OpenFiles[header.tasks()];
        int wanted =
                isUsed ? Budget.clamp(trace.storedBytes() / header.threads() / LEAST_BYTES_PER_CELL, 1, MOST_CELLS) : 1;
        cellBits = RadixSort.bitsOf(header.endTime() / wanted);
        cells = (int) (header.endTime() >> cellBits) + 1;
        crossing = new Series[header.threads()];
        times = new ThreadTimes[header.threads()];
        reach = new AtomicLongArray(
                LongStream.generate(() -> -Records.MAX_TIME).limit(2L * cells).toArray());
    }

    public int cells() {
        return cells;
    }

    /** Times after the trace's end count as the last cell's. */
    public int cellOf(long time) {
        return Budget.clamp(time >> cellBits, 0, cells - 1);
    }

    public long beginOf(int cell) {
        return (long) cell << cellBits;
    }

    private boolean crosses(long begin, long end) {
        return begin >> cellBits != end >> cellBits;
    }

    void noteState(int thread, long begin, long end, int state) {
        if (crosses(begin, end)) {
            keep(thread, begin, -1, end, OF_STATE, state);
        }
    }

    void noteCall(int thread, Call call) {
        if (crosses(call.begin, call.end)) {
            keep(thread, call.begin, call.depth, call.end, Integer.toUnsignedLong(call.type()), call.value);
        }
    }

    private void keep(int thread, long... columns) {
        if (crossing[thread] == null) {
            crossing[thread] = new Series(context.store(), BlockStore.Lifetime.UNTIL_WRITTEN, VALUE + 1, 1 << 12);
        }
        crossing[thread].add(columns);
    }

    /** Notes a time that a reading must have whole if it has any of it. */
    public void noteWhole(long begin, long end) {
        if (crosses(begin, end)) {
            raise(cellOf(begin), end);
            raise(cells + cellOf(end), -begin);
        }
    }

    /** Notes that a reading which has any of this time must go on to its end. */
    void noteLookAhead(long begin, long end) {
        if (crosses(begin, end)) {
            raise(cellOf(begin), end);
        }
    }

    private void raise(int index, long value) {
        if (value > reach.get(index)) {
            reach.accumulateAndGet(index, value, Math::max);
        }
    }

    void finish(ThreadLog log) {
        times[log.thread] = log.times;
        if (crossing[log.thread] != null) {
            crossing[log.thread].blocks();
        }
    }

    /** Gives each rank the reach of all. All ranks call this together, once the trace is read. */
    public void share() {
        long[] all = context.ranks()
                .reduce(IntStream.range(0, reach.length()).mapToLong(reach::get).toArray(), Math::max);
        IntStream.range(0, all.length).forEach(index -> reach.set(index, all[index]));
    }

    /** The span, widened so that it holds whole every MPI call and message that it touches. */
    public Span widen(Span span) {
        int first = cellOf(span.from());
        int last = cellOf(span.to() - 1);
        long from =
                -IntStream.range(cells + first, 2 * cells).mapToLong(reach::get).reduce(-beginOf(first), Math::max);
        return new Span(
                from,
                IntStream.rangeClosed(0, last)
                        .mapToLong(cell -> reach.get(cell) + 1)
                        .reduce(beginOf(last + 1), Math::max));
    }

    /** What must be read to have the calls that begin within the window. */
    Needs narrow(Needs needs, Span window) {
        Span wide = widen(widen(window));
        long start = beginOf(cellOf(wide.from()));
        return needs.during(new Span(start, wide.to()), (thread, out) -> open(thread, start, out));
    }

    private void open(int thread, long start, RecordSink out) {
        if (times[thread] != null) {
            // A thread may have no record near the range. This empty state gives it a log all the same.
            out.state(0, thread, 0, 0, 0);
        }
        List<long[]> open = new ArrayList<>();
        Tuples all = crossing[thread] == null ? () -> null : crossing[thread].unsorted();
        for (long[] one; (one = all.next()) != null; ) {
            if (one[BEGIN] < start && start <= one[END]) {
                open.add(one.clone());
            }
        }
        open.sort(Comparator.comparingLong((long[] one) -> one[BEGIN]).thenComparingLong(one -> one[DEPTH]));
        for (long[] one : open) {
            if (one[TYPE] == OF_STATE) {
                out.state(0, thread, one[BEGIN], one[END], (int) one[VALUE]);
            } else {
                out.event(0, thread, one[BEGIN], (int) one[TYPE], one[VALUE]);
            }
        }
    }

    /** Gives the log of a partial reading what is known of its thread's whole run. */
    void complete(ThreadLog log) {
        log.times.adoptWholeRun(times[log.thread]);
    }

    public void release() {
        Arrays.stream(crossing).filter(Objects::nonNull).forEach(Series::release);
    }
}
