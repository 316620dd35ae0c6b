package mpj2prv.internal.trace.segments;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.IntFunction;
import java.util.function.ObjLongConsumer;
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
import mpj2prv.internal.trace.EventShape;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.Needs;
import mpj2prv.internal.trace.RecordBatch;
import mpj2prv.internal.trace.RecordSink;
import mpj2prv.internal.trace.Span;
import mpj2prv.internal.trace.TaskGroups;

/** One pass over a stored trace, which hands this rank's tasks to sinks, a group of tasks at a time. */
final class Reading {
    private static final int ITEMS_PER_TURN = 256;

    private final Trace trace;
    private final RankContext context;
    private final Header header;
    private final Needs needs;
    private final boolean isLast;
    private final TaskGroups groups;
    private final int firstGroup;

    /** For each of this rank's groups, the segments of each bundle. */
    private final List<List<List<Segment>>> byGroup = new ArrayList<>();

    /** By group: the messages from other groups. */
    private final Chain[] arriving;

    // The lead-in and the time after it, and by type slot the events that each of them needs.
    private final Span early;
    private final Span main;
    private final boolean[] lastingSlots;
    private final boolean[] wantedSlots;

    /** The reading that {@code isLast} gives the segments' room back as it goes. */
    Reading(Trace trace, Needs needs, boolean isLast) {
        this.trace = trace;
        this.needs = needs;
        this.isLast = isLast;
        context = trace.context();
        header = trace.definitions().header();
        groups = trace.groups();
        firstGroup = groups.firstGroup(context.ranks().rank());
        findBundles();
        arriving = new Chain[groups.count()];
        Arrays.setAll(arriving, group -> context.store().newChain(BlockStore.Lifetime.UNTIL_MATCHED));
        early = new Span(
                needs.span().from(), Math.min(needs.leadIn(), needs.span().to()));
        main = new Span(
                Math.max(needs.leadIn(), needs.span().from()), needs.span().to());
        wantedSlots = new boolean[needs.kinds() == Needs.Kinds.ALL ? TypeSlots.COUNT : 0];
        lastingSlots = new boolean[wantedSlots.length];
        for (int slot = 0; slot < wantedSlots.length; slot++) {
            int type = trace.segments().slots().typeIn(slot);
            wantedSlots[slot] = type == 0 || needs.eventTypes().test(type);
            lastingSlots[slot] = needs.leadIn() > 0
                    && wantedSlots[slot]
                    && (type == 0 || trace.definitions().roles().of(type).shape() != EventShape.POINT);
        }
    }

    private void findBundles() {
        for (int group = firstGroup; group < groups.firstGroup(context.ranks().rank() + 1); group++) {
            byGroup.add(new ArrayList<>());
        }
        List<Segment> all = trace.segments().inOrder();
        for (int first = 0, end = 0; first < all.size(); first = end) {
            int task = all.get(first).task();
            while (end < all.size() && all.get(end).task() == task) {
                end++;
            }
            if (IntStream.range(task, endOfBundle(task)).anyMatch(needs.tasks())) {
                byGroup.get(groups.groupOf(task) - firstGroup).add(all.subList(first, end));
            }
        }
    }

    private int endOfBundle(int task) {
        return Trace.endOfBundle(trace.bundles, task, trace.share());
    }

    /** Each worker asks for its own sink. All ranks call this together. */
    void run(IntFunction<RecordSink> sinkOfWorker) {
        if (needs.arrivals()) {
            collectArrivals();
        }
        context.workers().forEach(byGroup.size(), (worker, index) -> {
            RecordSink out = sinkOfWorker.apply(worker);
            byGroup.get(index).forEach(bundle -> readBundle(bundle, firstGroup + index, out));
            Tuples messages = new TupleReader(arriving[firstGroup + index], RecordBatch.MESSAGE_WIDTH);
            messages.forEach(message -> out.message(message, Cells.ONLY_ARRIVES));
            arriving[firstGroup + index].release();
            out.finishTasks();
        });
    }

    /** Reads the messages alone. Each worker asks for its own visitor. */
    void runOnMessages(IntFunction<ObjLongConsumer<long[]>> visitorOfWorker) {
        context.workers()
                .forEach(
                        byGroup.size(),
                        (worker, index) -> byGroup.get(index)
                                .forEach(bundle -> forEachMessage(bundle, main, visitorOfWorker.apply(worker))));
    }

    private void readBundle(List<Segment> bundle, int group, RecordSink out) {
        int task = bundle.get(0).task();
        IntStream.range(header.firstThreadOf(task), header.firstThreadOf(endOfBundle(task)))
                .forEach(thread -> needs.opening().write(thread, out));
        if (needs.kinds() != Needs.Kinds.STATES) {
            forEachMessage(
                    bundle,
                    main,
                    (message, flags) ->
                            out.message(message, flags | (groupOfReceiver(message) == group ? 0 : Cells.ONLY_LEAVES)));
        }
        addStatesAndEvents(early.from() < early.to() ? bundle : List.of(), early, lastingSlots, out);
        addStatesAndEvents(bundle, main, wantedSlots, out);
        if (isLast) {
            bundle.forEach(segment -> segment.blocks().release());
        }
        if (!needs.arrivals()) {
            out.finishTasks();
        }
    }

    /** Messages are stored with their senders. This copies those between groups to the group of their receiver. */
    private void collectArrivals() {
        PerWorker<TupleWriter[]> writers = new PerWorker<>(
                context.workers(),
                () -> Arrays.stream(arriving)
                        .map(chain ->
                                new TupleWriter(chain, RecordBatch.MESSAGE_WIDTH, groups.blockBytes(context.budget())))
                        .toArray(TupleWriter[]::new));
        context.workers().forEach(byGroup.size(), (worker, index) -> {
            TupleWriter[] own = writers.of(worker);
            for (List<Segment> bundle : byGroup.get(index)) {
                forEachMessage(bundle, needs.span(), (message, flags) -> {
                    int group = groupOfReceiver(message);
                    if (group != firstGroup + index) {
                        own[group].add(message);
                    }
                });
            }
        });
        writers.all().forEach(own -> Arrays.stream(own).forEach(TupleWriter::flush));
        ChainExchange.collect(context.ranks(), group -> arriving[group], groups::firstGroup);
    }

    private int groupOfReceiver(long[] message) {
        return groups.groupOf(header.taskOf((int) message[RecordBatch.RECEIVER]));
    }

    /** The visitor gets each message's columns, as {@link RecordBatch} has them, and its flags. */
    private void forEachMessage(List<Segment> bundle, Span span, ObjLongConsumer<long[]> visitor) {
        long[] message = new long[RecordBatch.MESSAGE_WIDTH];
        for (Segment segment : bundle) {
            if (segment.holdsMessages()) {
                for (ItemCursor items = new ItemCursor(segment, trace, span); items.next(); ) {
                    visitor.accept(items.message(message), items.flags());
                }
            }
        }
    }

    private void addStatesAndEvents(List<Segment> bundle, Span span, boolean[] wanted, RecordSink out) {
        PriorityQueue<ItemCursor> open = new PriorityQueue<>((a, b) -> a.precedes(b) ? -1 : 1);
        for (Segment segment : bundle) {
            ItemCursor items = new ItemCursor(segment, trace, span);
            if (!segment.holdsMessages() && items.next()) {
                open.add(items);
            }
        }
        for (ItemCursor first; (first = open.poll()) != null; ) {
            if (addWhileFirst(first, open.peek(), wanted, out)) {
                open.add(first);
            }
        }
    }

    /** Returns whether the segment has more. It returns every 256 items, so that the JIT can swap in recompiled code. */
    private static boolean addWhileFirst(ItemCursor items, ItemCursor rival, boolean[] wanted, RecordSink out) {
        long latest = rival == null ? Long.MAX_VALUE : items.latestBefore(rival);
        int left = ITEMS_PER_TURN;
        do {
            items.addStateAndEvents(wanted, out);
            if (!items.next()) {
                return false;
            }
        } while (--left > 0 && items.time() <= latest);
        return true;
    }
}
