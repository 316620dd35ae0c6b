package mpj2prv.internal.timeline.index;

import it.unimi.dsi.fastutil.Hash;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.store.BlockStore;
import mpj2prv.internal.runtime.store.Series;
import mpj2prv.internal.trace.Definitions;
import mpj2prv.internal.trace.Fold;
import mpj2prv.internal.trace.Records;
import mpj2prv.internal.trace.Role;
import mpj2prv.internal.trace.Roles;
import mpj2prv.internal.trace.Trait;
import mpj2prv.internal.trace.calls.ReadingTimes;

/** The fold that building starts with: it puts each record into the series of its tree. */
final class LayerSplitter implements Fold {
    /** The memory for large buffers is divided by their size, and further series get small ones. */
    private static final int LARGE_BLOCK_BYTES = 1 << 14;

    private static final int SMALL_BLOCK_BYTES = 1 << 10;
    private static final int MOST_SERIES = 200_000;

    /** A function and a line for each of 100 levels. Callers of calls that have no end must not pile up. */
    private static final int MOST_CALLERS = 200;

    /** This fold's records of one layer. */
    final class Share {
        final long id;
        final LayerCounts counts;
        final boolean ofCounter;
        final boolean ofCaller;
        final boolean ofCalls;

        /** Null for a tree without records here. */
        final Series[] byTree;

        private Share(long id) {
            this.id = id;
            counts = new LayerCounts(id, definitions);
            ofCounter = Layer.isCounter(id, definitions);
            Role role = id < 0 ? Role.OTHER : definitions.roles().of((int) id).role();
            ofCaller = role == Role.CALLER;
            ofCalls = role == Role.MPI_CALL || definitions.roles().traits().get((int) id) == Trait.IO_CALL;
            byTree = new Series[shape.trees(id)];
        }

        private void add(int tree, long value) {
            if (byTree[tree] == null) {
                byTree[tree] = newSeries(SeriesColumns.width(id, ofCounter));
            }
            byTree[tree].add(tuple);
            counts.count(value);
        }
    }

    private final Definitions definitions;
    private final Path input;
    private final IndexShape shape;
    private final RankContext context;
    private final Long2ObjectOpenHashMap<Share> shares =
            new Long2ObjectOpenHashMap<>(Hash.DEFAULT_INITIAL_SIZE, Hash.VERY_FAST_LOAD_FACTOR);
    private final long[] tuple = new long[SeriesColumns.width(Layer.MESSAGES, false)];

    private final Share states;
    private final Share messages;

    /** By place in the record, since most records have the types of the one before. */
    private final Share[] latest = new Share[16];

    private final long timePerMessageTree;

    /** By thread. The folds share it, each for its own threads. */
    private final ReadingTimes[] readings;

    private final int instructionType;
    private final int cycleType;

    // The first of the two counters of an IPC, which a batch's end may part from the second.
    private final long[] halfOfIpc = new long[SeriesColumns.VALUE + 1];
    private int typeOfHalf;

    private int series;

    /** By thread: the layers of the callers that its open call has. */
    private final Int2ObjectOpenHashMap<List<Share>> callers = new Int2ObjectOpenHashMap<>();

    LayerSplitter(Definitions definitions, Path input, IndexShape shape, ReadingTimes[] readings, RankContext context) {
        this.definitions = definitions;
        this.input = input;
        this.shape = shape;
        this.context = context;
        this.readings = readings;
        instructionType = Roles.KnownCounter.INSTRUCTIONS.typeIn(definitions.labels());
        cycleType = Roles.KnownCounter.CYCLES.typeIn(definitions.labels());
        states = share(Layer.STATES);
        messages = share(Layer.MESSAGES);
        Arrays.fill(latest, states);
        timePerMessageTree = definitions.header().endTime() / messages.byTree.length + 1;
    }

    Collection<Share> shares() {
        return shares.values();
    }

    @Override
    public void accept(Records records) {
        while (records.next()) {

            tuple[SeriesColumns.TIME] = records.time();
            tuple[SeriesColumns.THREAD] = records.thread();
            switch (records.kind()) {
                case Records.STATE -> addState(records);
                case Records.EVENTS -> addEvents(records);
                default -> addMessage(records);
            }
        }
    }

    private void addState(Records state) {
        tuple[SeriesColumns.VALUE] = state.state();
        tuple[SeriesColumns.LENGTH] = Math.max(0, state.end() - state.time());
        states.add(shape.band(state.thread()), state.state());
    }

    private void addEvents(Records events) {
        int band = shape.band(events.thread());
        for (int event = 0; event < events.events(); event++) {
            tuple[SeriesColumns.VALUE] = events.value(event);
            int type = events.type(event);
            Share share = latest[event & 15];
            if (share.id != Integer.toUnsignedLong(type)) {
                share = latest[event & 15] = share(Integer.toUnsignedLong(type));
            }
            if (share.ofCounter) {
                tuple[SeriesColumns.LENGTH] = events.time() - readings[events.thread()].beginOfReadingAt(events.time());
            }
            share.add(band, events.value(event));
            if (share.ofCaller) {
                callers.computeIfAbsent(events.thread(), (IntFunction<List<Share>>) unused -> new ArrayList<>())
                        .add(share);
                if (callers.get(events.thread()).size() > MOST_CALLERS) {
                    callers.get(events.thread()).remove(0);
                }
            } else if (share.ofCalls && events.value(event) == 0 && !callers.isEmpty()) {
                endCallers(events.thread(), band);
            }
            if (type == instructionType || type == cycleType) {
                addToIpc(band, type, events.value(event));
            }
        }
    }

    private void endCallers(int thread, int band) {
        tuple[SeriesColumns.VALUE] = SeriesColumns.END_OF_CALL;
        for (Share caller : Objects.requireNonNullElse(callers.remove(thread), List.<Share>of())) {
            caller.byTree[band].add(tuple);
        }
    }

    private void addToIpc(int band, int type, long value) {
        boolean completes = typeOfHalf != 0
                && typeOfHalf != type
                && Arrays.equals(tuple, 0, SeriesColumns.VALUE, halfOfIpc, 0, SeriesColumns.VALUE);
        typeOfHalf = completes ? 0 : type;
        if (completes) {
            double instructions = (double) (type == instructionType ? value : halfOfIpc[SeriesColumns.VALUE]);
            double cycles = (double) (type == cycleType ? value : halfOfIpc[SeriesColumns.VALUE]);
            tuple[SeriesColumns.VALUE] =
                    instructions > 0 && cycles > 0 ? Math.round(Layer.CYCLES_PER_IPC * instructions / cycles) : 0;
            share(Layer.IPC).add(band, tuple[SeriesColumns.VALUE]);
        } else {
            System.arraycopy(tuple, 0, halfOfIpc, 0, halfOfIpc.length);
        }
    }

    /** Adds an interval that is worked out, such as a wait. */
    void addWhole(long layer, int thread, long begin, long end, long value, int partner, long partnerTime) {
        tuple[SeriesColumns.TIME] = begin;
        tuple[1 + IntervalTable.THREAD] = thread;
        tuple[1 + IntervalTable.BEGIN] = begin;
        tuple[1 + IntervalTable.LENGTH] = end - begin;
        tuple[1 + IntervalTable.VALUE] = value;
        tuple[1 + IntervalTable.PARTNER] = partner;
        tuple[1 + IntervalTable.PARTNER_TIME] = partnerTime - end;
        share(layer).add(shape.band(thread), value);
    }

    private void addMessage(Records message) {
        long begin = Math.min(message.time(), message.physicalReceive());
        tuple[1 + IntervalTable.THREAD] = message.thread();
        tuple[1 + IntervalTable.BEGIN] = begin;
        tuple[1 + IntervalTable.LENGTH] = Math.abs(message.physicalReceive() - message.time());
        tuple[1 + IntervalTable.VALUE] = message.bytes();
        tuple[1 + IntervalTable.RECEIVER] = message.receiver();
        tuple[1 + IntervalTable.TAG] = message.tag();
        tuple[1 + IntervalTable.LOGICAL_SEND] = message.time() - begin;
        tuple[1 + IntervalTable.PHYSICAL_SEND] = message.physicalSend() - begin;
        tuple[1 + IntervalTable.LOGICAL_RECEIVE] = message.logicalReceive() - begin;
        messages.add((int) Math.min(message.time() / timePerMessageTree, messages.byTree.length - 1L), message.bytes());
    }

    private Share share(long id) {
        Share share = shares.get(id);
        if (share == null) {
            share = new Share(id);
            shares.put(id, share);
        }
        return share;
    }

    private Series newSeries(int width) {
        if (++series > MOST_SERIES) {
            throw Failure.in(
                    input,
                    "too many event types to index (" + shares.size() + " so far)",
                    "leave out those that you do not need with -drop");
        }
        boolean large = series <= context.budget().bytesPerWorker() / 2 / LARGE_BLOCK_BYTES;
        return new Series(
                context.store(),
                BlockStore.Lifetime.UNTIL_WRITTEN,
                width,
                large ? LARGE_BLOCK_BYTES : SMALL_BLOCK_BYTES);
    }
}
