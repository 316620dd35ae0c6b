package mpj2prv.internal.timeline.index;

import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import mpj2prv.internal.formats.paraver.TraceFile;
import mpj2prv.internal.runtime.base.Failure;
import mpj2prv.internal.runtime.store.BlockStore;
import mpj2prv.internal.runtime.store.Series;
import mpj2prv.internal.trace.Records;

/** The first stage of building: deals a trace's records out to their series, and takes stock of each layer. */
final class Dealer implements Consumer<Records> {
    private static final int MOST_SERIES = 200_000;
    /** Only this many series get a large buffer. */
    private static final int ROOMY_SERIES = 2048;

    private static final int LARGE_BLOCK_BYTES = 1 << 14;
    private static final int SMALL_BLOCK_BYTES = 1 << 10;

    /** A layer so far. */
    final class Pile {
        final Series[] bands;
        private final long id;
        private final int mostNames;
        private final LongSet values = new LongOpenHashSet();
        private long smallValues;
        private long records;
        private long least = -1;
        private long most;

        private Pile(long id) {
            this.id = id;
            bands = new Series[shape.bands(id)];
            mostNames = Layer.mostNames(id, trace.definitions());
        }

        private void add(int thread, long value) {
            int band = shape.band(id, thread);
            if (bands[band] == null) {
                bands[band] = newSeries(id);
            }
            bands[band].add(row);
            records++;
            // Nearly all names are small numbers, and a bit is cheaper to look up than a set.
            long bit = value >= 0 && value < Long.SIZE ? 1L << value : 0;
            if ((smallValues & bit) == 0) {
                smallValues |= bit;
                least = value != 0 && Long.compareUnsigned(value, least) < 0 ? value : least;
                most = Long.compareUnsigned(value, most) > 0 ? value : most;
                if (values.size() <= mostNames) {
                    values.add(value);
                }
            }
        }

        Layer layer() {
            return Layer.of(id, records, values.size(), most == 0 ? 0 : least, most, trace.definitions());
        }
    }

    private final TraceFile trace;
    private final IndexShape shape;
    private final BlockStore store;
    private final Long2ObjectMap<Pile> piles = new Long2ObjectOpenHashMap<>();
    private final long[] row = new long[SeriesColumns.width(Layer.MESSAGES)];
    private final Pile states;
    private final Pile messages;
    private int series;
    private long endTime;

    Dealer(TraceFile trace, IndexShape shape, BlockStore store) {
        this.trace = trace;
        this.shape = shape;
        this.store = store;
        states = pile(Layer.STATES);
        messages = pile(Layer.MESSAGES);
        endTime = trace.header().endTime();
    }

    /** The later of the header's end and the last record's. */
    long endTime() {
        return endTime;
    }

    List<Pile> piles() {
        return piles.values().stream()
                .sorted(Comparator.comparingLong(pile -> pile.id))
                .toList();
    }

    @Override
    public void accept(Records records) {
        while (records.next()) {
            row[SeriesColumns.TIME] = records.time();
            row[SeriesColumns.THREAD] = records.thread();
            endTime = Math.max(endTime, records.time());
            switch (records.kind()) {
                case Records.STATE -> addState(records);
                case Records.EVENTS -> addEvents(records);
                default -> addMessage(records);
            }
        }
    }

    private void addState(Records state) {
        row[SeriesColumns.VALUE] = state.state();
        row[SeriesColumns.LENGTH] = Math.max(0, state.end() - state.time());
        endTime = Math.max(endTime, state.end());
        states.add(state.thread(), state.state());
    }

    private void addEvents(Records events) {
        for (int event = 0; event < events.events(); event++) {
            row[SeriesColumns.VALUE] = events.value(event);
            pile(Integer.toUnsignedLong(events.type(event))).add(events.thread(), events.value(event));
        }
    }

    private void addMessage(Records message) {
        long begin = Math.min(message.time(), message.physicalReceive());
        row[1 + IntervalTable.THREAD] = message.thread();
        row[1 + IntervalTable.BEGIN] = begin;
        row[1 + IntervalTable.LENGTH] = Math.abs(message.physicalReceive() - message.time());
        row[1 + IntervalTable.VALUE] = message.bytes();
        row[1 + IntervalTable.RECEIVER] = message.receiver();
        row[1 + IntervalTable.TAG] = message.tag();
        row[1 + IntervalTable.LOGICAL_SEND] = message.time() - begin;
        row[1 + IntervalTable.PHYSICAL_SEND] = message.physicalSend() - begin;
        row[1 + IntervalTable.LOGICAL_RECEIVE] = message.logicalReceive() - begin;
        endTime = Math.max(endTime, message.physicalReceive());
        messages.add(message.thread(), message.bytes());
    }

    private Pile pile(long id) {
        Pile pile = piles.get(id);
        if (pile == null) {
            pile = new Pile(id);
            piles.put(id, pile);
        }
        return pile;
    }

    private Series newSeries(long layer) {
        if (++series > MOST_SERIES) {
            throw Failure.in(
                    trace.path(),
                    "too many event types to index (" + piles.size() + " so far)",
                    "merge again with -drop for those that you do not need");
        }
        return new Series(
                store,
                BlockStore.Lifetime.UNTIL_WRITTEN,
                SeriesColumns.width(layer),
                series <= ROOMY_SERIES ? LARGE_BLOCK_BYTES : SMALL_BLOCK_BYTES);
    }
}
