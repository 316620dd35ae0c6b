package mpj2prv.internal.trace.segments;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Consumer;
import java.util.function.Supplier;
import mpj2prv.internal.runtime.base.PerWorker;
import mpj2prv.internal.runtime.job.ChainExchange;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.store.BlockStore;
import mpj2prv.internal.runtime.store.Chain;
import mpj2prv.internal.runtime.store.TupleReader;
import mpj2prv.internal.runtime.store.TupleWriter;
import mpj2prv.internal.runtime.store.Tuples;
import mpj2prv.internal.trace.Definitions;
import mpj2prv.internal.trace.MergedTrace;
import mpj2prv.internal.trace.Needs;
import mpj2prv.internal.trace.RecordBatch;
import mpj2prv.internal.trace.Records;
import mpj2prv.internal.trace.TaskGroups;
import mpj2prv.internal.trace.TaskShare;

/** A merged run as a value on the ranks. Its records stay in the compact segments in which the merge left them. */
public final class SegmentsByTask implements MergedTrace {
    private static final int TEXT_PER_STORED_BYTE = 4;
    private static final int ITEMS_PER_TURN = 256;

    private final RankContext context;
    private final StoredTrace stored;
    private final Definitions definitions;
    private final TaskShare share;
    private final TaskGroups groups;
    private final List<List<Segment>> byGroup = new ArrayList<>();
    private final int firstGroup;
    private final long readBytes;

    /** {@code planned} deals out all tasks of the run, of which the trace has those that are {@code kept}. */
    public SegmentsByTask(
            RankContext context,
            StoredTrace stored,
            Definitions definitions,
            TaskShare planned,
            boolean[] kept,
            long readBytes) {
        this.context = context;
        this.stored = stored;
        this.definitions = definitions;
        share = planned.keeping(kept);
        this.readBytes = readBytes;
        groups = new TaskGroups(share, stored.segments().agreedBudget().threads());
        firstGroup = groups.firstGroup(context.ranks().rank());
        for (int group = firstGroup; group < groups.firstGroup(context.ranks().rank() + 1); group++) {
            byGroup.add(new ArrayList<>());
        }
        int[] keptBefore = TaskShare.keptBefore(kept);
        for (Segment segment : stored.segments().inOrder()) {
            if (kept[segment.task()]) {
                byGroup.get(groups.groupOf(keptBefore[segment.task()]) - firstGroup)
                        .add(segment);
            }
        }
    }

    @Override
    public Definitions definitions() {
        return definitions;
    }

    @Override
    public TaskShare share() {
        return share;
    }

    @Override
    public <F extends Consumer<Records>> List<F> dealByTask(Needs needs, Supplier<F> folds) {
        Chain[] arriving = new Chain[groups.count()];
        Arrays.setAll(arriving, group -> context.store().newChain(BlockStore.Lifetime.UNTIL_MATCHED));
        if (needs.arrivals()) {
            collect(arriving);
        }
        boolean[] wanted = new boolean[TypeSlots.COUNT];
        for (int slot = 0; slot < wanted.length; slot++) {
            int type = stored.segments().slots().typeIn(slot);
            wanted[slot] = type == 0 || needs.eventTypes().test(type);
        }
        PerWorker<F> byWorker = new PerWorker<>(context.workers(), folds);
        context.workers().forEach(byGroup.size(), (worker, index) -> {
            RecordBatch out = new RecordBatch(byWorker.of(worker));
            List<Segment> segments = byGroup.get(index);
            for (int first = 0, end = 0; first < segments.size(); first = end) {
                while (end < segments.size()
                        && segments.get(end).task() == segments.get(first).task()) {
                    end++;
                }
                addTask(segments.subList(first, end), firstGroup + index, wanted, out);
                if (!needs.again()) {
                    segments.subList(first, end)
                            .forEach(segment -> segment.blocks().release());
                }
            }
            Tuples messages = new TupleReader(arriving[firstGroup + index], RecordBatch.MESSAGE_WIDTH);
            for (long[] message; (message = messages.next()) != null; ) {
                out.message(message, false, true);
            }
            arriving[firstGroup + index].release();
            out.flush();
        });
        return byWorker.all();
    }

    /** Messages are stored with their senders. This copies those between groups to the group of their receiver. */
    private void collect(Chain[] arriving) {
        PerWorker<TupleWriter[]> writers = new PerWorker<>(
                context.workers(),
                () -> Arrays.stream(arriving)
                        .map(chain ->
                                new TupleWriter(chain, RecordBatch.MESSAGE_WIDTH, groups.blockBytes(context.budget())))
                        .toArray(TupleWriter[]::new));
        context.workers().forEach(byGroup.size(), (worker, index) -> {
            TupleWriter[] own = writers.of(worker);
            long[] message = new long[RecordBatch.MESSAGE_WIDTH];
            for (Segment segment : byGroup.get(index)) {
                for (ItemCursor items = new ItemCursor(segment, stored); segment.holdsMessages() && items.next(); ) {
                    int group = groupOf(items.message(message)[RecordBatch.RECEIVER]);
                    if (group != firstGroup + index) {
                        own[group].add(message);
                    }
                }
            }
        });
        writers.all().forEach(own -> Arrays.stream(own).forEach(TupleWriter::flush));
        ChainExchange.collect(context.ranks(), group -> arriving[group], groups::firstGroup);
    }

    private int groupOf(long thread) {
        return groups.groupOf(definitions.header().taskOf((int) thread));
    }

    private void addTask(List<Segment> segments, int group, boolean[] wanted, RecordBatch out) {
        PriorityQueue<ItemCursor> open = new PriorityQueue<>((a, b) -> a.precedes(b) ? -1 : 1);
        long[] message = new long[RecordBatch.MESSAGE_WIDTH];
        for (Segment segment : segments) {
            ItemCursor items = new ItemCursor(segment, stored);
            while (segment.holdsMessages() && items.next()) {
                items.message(message);
                out.message(message, true, groupOf(message[RecordBatch.RECEIVER]) == group);
            }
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

    /** Returns whether the segment has more. It returns now and then, since a loop that never does is slow to be compiled anew. */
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

    @Override
    public boolean comesTaskByTask() {
        return true;
    }

    @Override
    public long readBytes() {
        return readBytes;
    }

    @Override
    public long textBytes() {
        return TEXT_PER_STORED_BYTE
                * context.ranks()
                        .sum(stored.segments().inOrder().stream()
                                .mapToLong(segment -> segment.blocks().bytes())
                                .sum());
    }

    @Override
    public void release() {
        stored.segments().inOrder().forEach(segment -> segment.blocks().release());
    }
}
