package mpj2prv.internal.trace.segments;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.PriorityQueue;
import java.util.function.IntPredicate;
import java.util.function.ObjLongConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import mpj2prv.internal.runtime.job.ChainExchange;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.store.BlockStore;
import mpj2prv.internal.runtime.store.Chain;
import mpj2prv.internal.runtime.store.TupleReader;
import mpj2prv.internal.runtime.store.TupleWriter;
import mpj2prv.internal.runtime.store.Tuples;
import mpj2prv.internal.runtime.threads.PerWorker;
import mpj2prv.internal.trace.Cells;
import mpj2prv.internal.trace.Definitions;
import mpj2prv.internal.trace.EventShape;
import mpj2prv.internal.trace.Fold;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.Needs;
import mpj2prv.internal.trace.RecordBatch;
import mpj2prv.internal.trace.Span;
import mpj2prv.internal.trace.TaskGroups;
import mpj2prv.internal.trace.TaskShare;
import mpj2prv.internal.trace.TraceRecords;
import org.apache.commons.lang3.Validate;

/**
 * A stored trace: its definitions, and its records in the ranks' stores. Every writer and analysis reads one, and
 * cannot tell whether it came from merging a run, from importing a file, or from editing another trace.
 *
 * <p>Each rank has consecutive tasks. Their records lie in segments, each of one <em>bundle</em> of consecutive tasks
 * and sorted by time. A fold gets a task's states and events in order of time, whatever the order of the input's lines,
 * and its messages in any order. The header's end time is the true one: no record lies after it.
 */
public final class Trace implements TraceRecords {
    /** About how much longer the records are as the text of a Paraver trace. */
    public static final int TEXT_PER_STORED_BYTE = 4;

    private static final int ITEMS_PER_TURN = 256;

    private final RankContext context;
    private final Definitions definitions;
    private final TaskShare share;
    final BitSet bundles;
    private final RankSegments segments;
    private final Places places;
    private final Ids ids;
    private Facts facts;
    private boolean isLastReading;
    private boolean isUsedUp;

    /**
     * Of this rank's MPI messages, those that arrive before they leave. -1 for a merged run, whose matching counts
     * them.
     */
    long backwardMessages = -1;

    /** {@code bundles} holds the first task of each bundle. */
    public Trace(
            RankContext context,
            Definitions definitions,
            TaskShare share,
            BitSet bundles,
            RankSegments segments,
            Places places,
            Ids ids) {
        this.context = context;
        this.definitions = definitions;
        this.share = share;
        this.bundles = bundles;
        this.segments = segments;
        this.places = places;
        this.ids = ids;
    }

    public RankContext context() {
        return context;
    }

    @Override
    public Definitions definitions() {
        return definitions;
    }

    /** Which rank has which tasks. */
    public TaskShare share() {
        return share;
    }

    public RankSegments segments() {
        return segments;
    }

    public Places places() {
        return places;
    }

    public Ids ids() {
        return ids;
    }

    public OptionalLong backwardMessages() {
        return backwardMessages < 0 ? OptionalLong.empty() : OptionalLong.of(backwardMessages);
    }

    /** The facts are found at the first call, which must come before the last reading. All ranks call this together. */
    public Facts facts() {
        facts = facts == null ? Facts.find(this) : facts;
        return facts;
    }

    /** Gives a copy the facts of its source, which must have the same threads and times. A filter may have dropped the records that showed them. */
    public Trace withFacts(Facts ofSource) {
        facts = ofSource;
        return this;
    }

    /** The next reading uses the trace up: it gives its room back task by task. */
    public Trace forTheLastTime() {
        isLastReading = true;
        return this;
    }

    private TaskGroups groups() {
        return new TaskGroups(share, segments.agreedBudget().threads(), bundles::get);
    }

    /**
     * How many threads the folds of one rank follow at once, at most, between two calls of {@link Fold#finishTasks}.
     */
    public long threadsAtOnce() {
        TaskGroups groups = groups();
        Header header = definitions.header();
        return Math.min(
                header.threads(),
                (long) context.workers().count()
                        * IntStream.range(0, groups.count())
                                .map(group -> header.firstThreadOf(groups.firstTask(group + 1))
                                        - header.firstThreadOf(groups.firstTask(group)))
                                .max()
                                .orElse(0));
    }

    @Override
    public <F extends Fold> List<F> dealByTask(Needs needs, Supplier<F> folds) {
        Validate.validState(!isUsedUp, "the trace was read for the last time");
        isUsedUp = isLastReading;
        TaskGroups groups = groups();
        int firstGroup = groups.firstGroup(context.ranks().rank());
        List<List<List<Segment>>> byGroup = bundlesByGroup(groups, needs.tasks());
        Chain[] arriving = new Chain[groups.count()];
        Arrays.setAll(arriving, group -> context.store().newChain(BlockStore.Lifetime.UNTIL_MATCHED));
        if (needs.arrivals()) {
            collectArrivals(groups, byGroup, needs.span(), arriving);
        }
        boolean statesAlone = needs.kinds() == Needs.Kinds.STATES;
        boolean[] wantedSlots = new boolean[statesAlone ? 0 : TypeSlots.COUNT];
        boolean[] lastingSlots = new boolean[wantedSlots.length];
        for (int slot = 0; slot < wantedSlots.length; slot++) {
            int type = segments.slots().typeIn(slot);
            wantedSlots[slot] = type == 0 || needs.eventTypes().test(type);
            lastingSlots[slot] = needs.leadIn() > 0
                    && wantedSlots[slot]
                    && (type == 0 || definitions.roles().of(type).shape() != EventShape.POINT);
        }
        Span early = new Span(
                needs.span().from(), Math.min(needs.leadIn(), needs.span().to()));
        Span main = new Span(
                Math.max(needs.leadIn(), needs.span().from()), needs.span().to());
        PerWorker<F> byWorker = new PerWorker<>(context.workers(), folds);
        context.workers().forEach(byGroup.size(), (worker, index) -> {
            RecordBatch out = new RecordBatch(byWorker.of(worker));
            for (List<Segment> bundle : byGroup.get(index)) {
                int task = bundle.get(0).task();
                int endThread = definitions.header().firstThreadOf(endOfBundle(bundles, task, share));
                IntStream.range(definitions.header().firstThreadOf(task), endThread)
                        .forEach(thread -> needs.opening().write(thread, out));
                forEachMessage(
                        statesAlone ? List.of() : bundle,
                        main,
                        (message, flags) -> out.message(
                                message,
                                flags
                                        | (groupOfReceiver(groups, message) == firstGroup + index
                                                ? 0
                                                : Cells.ONLY_LEAVES)));
                if (needs.kinds() != Needs.Kinds.MESSAGES) {
                    addStatesAndEvents(early.from() < early.to() ? bundle : List.of(), early, lastingSlots, out);
                    addStatesAndEvents(bundle, main, wantedSlots, out);
                }
                if (isLastReading) {
                    bundle.forEach(segment -> segment.blocks().release());
                }
                if (!needs.arrivals()) {
                    out.finishTasks();
                }
            }
            Tuples messages = new TupleReader(arriving[firstGroup + index], RecordBatch.MESSAGE_WIDTH);
            for (long[] message; (message = messages.next()) != null; ) {
                out.message(message, Cells.ONLY_ARRIVES);
            }
            arriving[firstGroup + index].release();
            out.finishTasks();
        });
        return byWorker.all();
    }

    /** For each of this rank's groups, the segments of each bundle. */
    private List<List<List<Segment>>> bundlesByGroup(TaskGroups groups, IntPredicate wanted) {
        int rank = context.ranks().rank();
        List<List<List<Segment>>> byGroup = new ArrayList<>();
        for (int group = groups.firstGroup(rank); group < groups.firstGroup(rank + 1); group++) {
            byGroup.add(new ArrayList<>());
        }
        List<Segment> all = segments.inOrder();
        for (int first = 0, end = 0; first < all.size(); first = end) {
            int task = all.get(first).task();
            while (end < all.size() && all.get(end).task() == task) {
                end++;
            }
            if (IntStream.range(task, endOfBundle(bundles, task, share)).anyMatch(wanted)) {
                byGroup.get(groups.groupOf(task) - groups.firstGroup(rank)).add(all.subList(first, end));
            }
        }
        return byGroup;
    }

    static int endOfBundle(BitSet bundles, int task, TaskShare share) {
        int next = bundles.nextSetBit(task + 1);
        return next < 0 ? share.tasks() : next;
    }

    /** Messages are stored with their senders. This copies those between groups to the group of their receiver. */
    private void collectArrivals(TaskGroups groups, List<List<List<Segment>>> byGroup, Span span, Chain[] arriving) {
        int firstGroup = groups.firstGroup(context.ranks().rank());
        PerWorker<TupleWriter[]> writers = new PerWorker<>(
                context.workers(),
                () -> Arrays.stream(arriving)
                        .map(chain ->
                                new TupleWriter(chain, RecordBatch.MESSAGE_WIDTH, groups.blockBytes(context.budget())))
                        .toArray(TupleWriter[]::new));
        context.workers().forEach(byGroup.size(), (worker, index) -> {
            TupleWriter[] own = writers.of(worker);
            for (List<Segment> bundle : byGroup.get(index)) {
                forEachMessage(bundle, span, (message, flags) -> {
                    int group = groupOfReceiver(groups, message);
                    if (group != firstGroup + index) {
                        own[group].add(message);
                    }
                });
            }
        });
        writers.all().forEach(own -> Arrays.stream(own).forEach(TupleWriter::flush));
        ChainExchange.collect(context.ranks(), group -> arriving[group], groups::firstGroup);
    }

    private int groupOfReceiver(TaskGroups groups, long[] message) {
        return groups.groupOf(definitions.header().taskOf((int) message[RecordBatch.RECEIVER]));
    }

    /** The visitor gets each message's columns, as {@link RecordBatch} has them, and its flags. */
    private void forEachMessage(List<Segment> bundle, Span span, ObjLongConsumer<long[]> visitor) {
        long[] message = new long[RecordBatch.MESSAGE_WIDTH];
        for (Segment segment : bundle) {
            for (ItemCursor items = new ItemCursor(segment, this, span); segment.holdsMessages() && items.next(); ) {
                visitor.accept(items.message(message), items.flags());
            }
        }
    }

    private void addStatesAndEvents(List<Segment> bundle, Span span, boolean[] wantedSlots, RecordBatch out) {
        PriorityQueue<ItemCursor> open = new PriorityQueue<>((a, b) -> a.precedes(b) ? -1 : 1);
        for (Segment segment : bundle) {
            ItemCursor items = new ItemCursor(segment, this, span);
            if (!segment.holdsMessages() && items.next()) {
                open.add(items);
            }
        }
        for (ItemCursor first; (first = open.poll()) != null; ) {
            if (addWhileFirst(first, open.peek(), wantedSlots, out)) {
                open.add(first);
            }
        }
    }

    /**
     * Returns whether the segment has more. It returns every 256 items, so that the JIT can swap in recompiled code.
     */
    private static boolean addWhileFirst(ItemCursor items, ItemCursor rival, boolean[] wanted, RecordBatch out) {
        int left = ITEMS_PER_TURN;
        do {
            items.addStateAndEvents(wanted, out);
            if (!items.next()) {
                return false;
            }
        } while (--left > 0 && (rival == null || items.precedes(rival)));
        return true;
    }

    /** The size of all ranks' segments. All ranks call this together. */
    public long storedBytes() {
        return context.ranks()
                .sum(segments.inOrder().stream()
                        .mapToLong(segment -> segment.blocks().bytes())
                        .sum());
    }

    @Override
    public void release() {
        segments.inOrder().forEach(segment -> segment.blocks().release());
    }
}
