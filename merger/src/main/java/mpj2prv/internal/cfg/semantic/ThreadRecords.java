package mpj2prv.internal.cfg.semantic;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.store.BlockStore;
import mpj2prv.internal.runtime.store.Series;
import mpj2prv.internal.runtime.store.Tuples;
import mpj2prv.internal.trace.Fold;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.Needs;
import mpj2prv.internal.trace.Records;
import mpj2prv.internal.trace.TypeTable;
import mpj2prv.internal.trace.segments.Trace;

/** The records that some windows need of this rank's threads, packed in the store: for each thread its states, its messages, and its events by filter. */
public final class ThreadRecords {
    // The columns of a state, and without the last those of an event.
    static final int TIME = 0;
    static final int VALUE = 1;
    static final int CPU = 2;
    static final int LENGTH = 3;

    // A thread's tracks. Those of the filters follow.
    private static final int STATES = 0;
    private static final int MESSAGES = 1;
    private static final int FIRST_FILTER = 2;

    /** The event types that occur in the trace, on any rank. */
    public final IntSet types = new IntOpenHashSet();

    final Header header;

    private final RankContext context;
    private final List<EventFilter> filters;
    private final boolean keepsStates;
    private final boolean keepsMessages;
    private final int blockBytes;

    /** By thread and track, and null where there is no record. */
    private final Series[][] tracks;

    /** Reads the trace. All ranks call this together. */
    public ThreadRecords(Trace trace, Set<EventFilter> filters, boolean keepsStates, boolean keepsMessages) {
        context = trace.context();
        header = trace.definitions().header();
        this.filters = List.copyOf(filters);
        this.keepsStates = keepsStates;
        this.keepsMessages = keepsMessages;
        tracks = new Series[header.threads()][];
        blockBytes = Series.blockBytes(context.budget(), (FIRST_FILTER + filters.size()) * trace.threadsAtOnce());
        trace.dealByTask(keepsMessages ? Needs.ALL_RECORDS.withArrivals() : Needs.ALL_RECORDS, Splitter::new)
                .forEach(fold -> types.addAll(fold.seen));
        context.ranks().sendToRoot(types, types::addAll);
        types.addAll(context.ranks().share(() -> new IntOpenHashSet(types)));
    }

    /** A filter that may pass the events of some type, and whether it passes that type itself. */
    private record Taker(int track, EventFilter filter, boolean hasType) {}

    private final class Splitter implements Fold {
        final IntSet seen = new IntOpenHashSet();
        private final TypeTable<Taker[]> takers = new TypeTable<>(this::takersOf);
        private final IntArrayList unfinished = new IntArrayList();
        private final long[] tuple = new long[MessageRecords.WIDTH];

        private Taker[] takersOf(int type) {
            seen.add(type);
            return IntStream.range(0, filters.size())
                    .filter(index -> filters.get(index).mayPass(type))
                    .mapToObj(index -> new Taker(
                            FIRST_FILTER + index,
                            filters.get(index),
                            filters.get(index).passesType(type)))
                    .toArray(Taker[]::new);
        }

        @Override
        public void accept(Records record) {
            while (record.next()) {
                tuple[TIME] = record.time();
                tuple[CPU] = record.cpu();
                if (record.kind() == Records.EVENTS) {
                    addEvents(record);
                } else if (record.kind() == Records.STATE && keepsStates) {
                    tuple[VALUE] = Integer.toUnsignedLong(record.state());
                    tuple[LENGTH] = Math.max(0, record.end() - record.time());
                    track(record.thread(), STATES).add(tuple);
                } else if (record.kind() == Records.MESSAGE && keepsMessages) {
                    addMessage(record);
                }
            }
        }

        private void addEvents(Records events) {
            for (int event = 0; event < events.events(); event++) {
                tuple[VALUE] = events.value(event);
                for (Taker taker : takers.of(events.type(event))) {
                    if (taker.filter.passes(taker.hasType, tuple[VALUE])) {
                        track(events.thread(), taker.track).add(tuple);
                    }
                }
            }
        }

        private void addMessage(Records message) {
            if (message.leavesHere()) {
                MessageRecords.write(message, true, tuple, track(message.thread(), MESSAGES)::add);
            }
            if (message.arrivesHere()) {
                MessageRecords.write(message, false, tuple, track(message.receiver(), MESSAGES)::add);
            }
        }

        private Series track(int thread, int track) {
            if (tracks[thread] == null) {
                tracks[thread] = new Series[FIRST_FILTER + filters.size()];
                unfinished.add(thread);
            }
            if (tracks[thread][track] == null) {
                tracks[thread][track] = newSeries(track);
            }
            return tracks[thread][track];
        }

        @Override
        public void finishTasks() {
            unfinished.forEach(thread -> {
                Series[] own = tracks[thread];
                if (own[MESSAGES] != null) {
                    Series unsorted = own[MESSAGES];
                    own[MESSAGES] = newSeries(MESSAGES);
                    unsorted.sorted(
                                    MessageRecords.WIDTH,
                                    Math.min(8 << 20, context.budget().bytesPerWorker() / 2))
                            .forEach(own[MESSAGES]::add);
                    unsorted.release();
                }
                Arrays.stream(own).filter(Objects::nonNull).forEach(Series::blocks);
            });
            unfinished.clear();
        }
    }

    private Series newSeries(int track) {
        return new Series(
                context.store(),
                BlockStore.Lifetime.ONE_STAGE,
                track == MESSAGES ? MessageRecords.WIDTH : track == STATES ? LENGTH + 1 : CPU + 1,
                blockBytes);
    }

    private Tuples read(int thread, int track) {
        return tracks[thread] == null || tracks[thread][track] == null ? () -> null : tracks[thread][track].unsorted();
    }

    Tuples states(int thread) {
        return read(thread, STATES);
    }

    Tuples events(int thread, EventFilter filter) {
        return read(thread, FIRST_FILTER + filters.indexOf(filter));
    }

    public MessageRecords messages(int thread) {
        return new MessageRecords(read(thread, MESSAGES));
    }

    public void release() {
        Arrays.stream(tracks)
                .filter(Objects::nonNull)
                .flatMap(Arrays::stream)
                .filter(Objects::nonNull)
                .forEach(Series::release);
    }
}
