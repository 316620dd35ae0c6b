package mpj2prv.internal.verify;

import it.unimi.dsi.fastutil.ints.IntArrayFIFOQueue;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import mpj2prv.internal.runtime.job.ChainExchange;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.ranks.Ranks;
import mpj2prv.internal.runtime.store.BlockStore;
import mpj2prv.internal.runtime.store.Series;
import mpj2prv.internal.runtime.store.Tuples;
import mpj2prv.internal.trace.Fold;
import mpj2prv.internal.trace.Needs;
import mpj2prv.internal.trace.RecordBatch;
import mpj2prv.internal.trace.Records;
import mpj2prv.internal.trace.TaskShare;
import mpj2prv.internal.trace.TraceRecords;

/**
 * A merged trace dealt out by time. Each rank holds consecutive windows, of about the same volume in all, and can read
 * any of them on any thread. Records of one time come by thread, and a thread's events of one type in the trace's
 * order.
 */
public final class TimeWindows {
    // The columns of a state or an event. A message has those of RecordBatch, which begin alike. The line comes last.
    public static final int TIME = 0;
    public static final int THREAD = 1;
    public static final int CPU = 2;
    public static final int LENGTH = 3;
    public static final int STATE = 4;
    public static final int TYPE = 3;
    public static final int VALUE = 4;

    private static final int COUNT = TimeGrid.WINDOWS;

    /**
     * The kinds of record, each with its place in a window, how many columns it has, and by how many of them it is
     * sorted.
     */
    public enum Kind {
        STATES(0, STATE + 1, STATE + 1),
        EVENTS(1, VALUE + 1, TYPE + 1),
        MESSAGES(2, RecordBatch.MESSAGE_WIDTH, RecordBatch.MESSAGE_WIDTH);

        private final int place;
        private final int columns;
        private final int keys;

        Kind(int place, int columns, int keys) {
            this.place = place;
            this.columns = columns;
            this.keys = keys;
        }

        public int keys() {
            return keys;
        }
    }

    private static final List<Kind> KINDS = List.of(Kind.values());

    private final RankContext context;
    private final TimeGrid grid;
    private final BitSet wanted;
    private final int[] threadIds;

    /** By window, and in it by kind. */
    private final Series[] series = new Series[COUNT * KINDS.size()];

    private int first;
    private int end;

    /**
     * Reads the records of the {@code wanted} windows. The tuples
     * name each thread by its entry in {@code threadIds}. All ranks call this, and then {@link #share}, together.
     */
    public static TimeWindows collect(
            TraceRecords trace, TimeGrid grid, BitSet wanted, int[] threadIds, RankContext context) {
        TimeWindows windows = new TimeWindows(context, grid, wanted, threadIds);
        for (Collector fold : trace.dealByTask(Needs.ALL_RECORDS, () -> windows.new Collector())) {
            for (int i = 0; i < fold.own.length; i++) {
                if (fold.own[i] != null) {
                    windows.series[i].takeOver(fold.own[i]);
                }
            }
        }
        return windows;
    }

    private TimeWindows(RankContext context, TimeGrid grid, BitSet wanted, int[] threadIds) {
        this.context = context;
        this.threadIds = threadIds;
        this.grid = grid;
        this.wanted = wanted;
        Arrays.setAll(series, this::newSeries);
    }

    private Series newSeries(int index) {
        return new Series(
                context.store(),
                BlockStore.Lifetime.UNTIL_WRITTEN,
                KINDS.get(index % KINDS.size()).columns + 1,
                Series.blockBytes(
                        context.budget(),
                        (long) Collector.MOST_BUFFERS * context.workers().count()));
    }

    /** Moves each window to its rank, which is the same for all these traces. */
    public static void share(RankContext context, TimeWindows... traces) {
        long[] own = new long[COUNT];
        for (TimeWindows trace : traces) {
            for (int i = 0; i < trace.series.length; i++) {
                own[i / KINDS.size()] += trace.series[i].bytes();
            }
        }
        Ranks ranks = context.ranks();
        long[] bytes = ranks.reduce(own, Long::sum);
        TaskShare owners = new TaskShare(COUNT, window -> bytes[window], ranks.size());
        for (TimeWindows trace : traces) {
            ChainExchange.collect(ranks, i -> trace.series[i].blocks(), rank -> KINDS.size() * owners.first(rank));
            trace.first = owners.first(ranks.rank());
            trace.end = owners.end(ranks.rank());
        }
    }

    /** How many this rank has. They are counted from 0, and those of the next rank follow them in time. */
    public int count() {
        return end - first;
    }

    /** For one reading, which {@link #release} ends. A worker has memory for two such readings at once. */
    public Tuples tuples(int window, Kind kind) {
        return series[(first + window) * KINDS.size() + kind.place].sorted(
                kind.keys, context.budget().bytesPerWorker() / 4);
    }

    public void release(int window, Kind kind) {
        series[(first + window) * KINDS.size() + kind.place].release();
    }

    private final class Collector implements Fold {
        /** Records come nearly in order of time, so only the windows that were met last need a buffer. */
        static final int MOST_BUFFERS = 256;

        final Series[] own = new Series[series.length];
        private final IntArrayFIFOQueue buffered = new IntArrayFIFOQueue();
        private final boolean[] hasBuffer = new boolean[series.length];
        private final long[] tuple = new long[RecordBatch.MESSAGE_WIDTH + 1];

        private int window;

        @Override
        public void accept(Records record) {
            while (record.next()) {
                window = grid.windowOf(record.time(), window);
                if (!wanted.get(window)) {
                    continue;
                }
                tuple[TIME] = record.time();
                tuple[THREAD] = threadIds[record.thread()];
                tuple[CPU] = record.cpu();
                tuple[VALUE + 1] = record.line();
                switch (record.kind()) {
                    case Records.STATE -> addState(record);
                    case Records.EVENTS -> addEvents(record);
                    default -> addMessage(record);
                }
            }
        }

        private void addState(Records state) {
            tuple[LENGTH] = state.end() - state.time();
            tuple[STATE] = state.state();
            seriesOf(Kind.STATES).add(tuple);
        }

        private void addEvents(Records events) {
            Series target = seriesOf(Kind.EVENTS);
            for (int event = 0; event < events.events(); event++) {
                tuple[TYPE] = events.type(event);
                tuple[VALUE] = events.value(event);
                target.add(tuple);
            }
        }

        private void addMessage(Records message) {
            RecordBatch.rowOf(message, tuple);
            tuple[RecordBatch.SENDER] = threadIds[message.thread()];
            tuple[RecordBatch.RECEIVER] = threadIds[message.receiver()];
            tuple[RecordBatch.MESSAGE_WIDTH] = message.line();
            seriesOf(Kind.MESSAGES).add(tuple);
        }

        private Series seriesOf(Kind kind) {
            int index = window * KINDS.size() + kind.place;
            if (!hasBuffer[index]) {
                makeRoomFor(index);
            }
            return own[index];
        }

        private void makeRoomFor(int index) {
            if (buffered.size() == MOST_BUFFERS) {
                int oldest = buffered.dequeueInt();
                own[oldest].blocks();
                hasBuffer[oldest] = false;
            }
            buffered.enqueue(index);
            hasBuffer[index] = true;
            own[index] = own[index] == null ? newSeries(index) : own[index];
        }
    }
}
