package mpj2prv.internal.trace.segments;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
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
import mpj2prv.internal.trace.RecordBatch;
import mpj2prv.internal.trace.Records;
import mpj2prv.internal.trace.TaskGroups;
import mpj2prv.internal.trace.TaskShare;

/** A merged run as a value on the ranks. Its records stay in the compact segments in which the merge left them. */
public final class SegmentsByTask implements MergedTrace {
    private final RankContext context;
    private final StoredTrace stored;
    private final Definitions definitions;
    private final TaskShare share;
    private final TaskGroups groups;
    private final List<List<Segment>> byGroup = new ArrayList<>();
    private final int firstGroup;
    private final long readBytes;

    public SegmentsByTask(
            RankContext context, StoredTrace stored, Definitions definitions, TaskShare share, long readBytes) {
        this.context = context;
        this.stored = stored;
        this.definitions = definitions;
        this.share = share;
        this.readBytes = readBytes;
        groups = new TaskGroups(share, stored.segments().agreedBudget().threads());
        firstGroup = groups.firstGroup(context.ranks().rank());
        for (int group = firstGroup; group < groups.firstGroup(context.ranks().rank() + 1); group++) {
            byGroup.add(new ArrayList<>());
        }
        for (Segment segment : stored.segments().inOrder()) {
            byGroup.get(groups.groupOf(segment.task()) - firstGroup).add(segment);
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
    public <F extends Consumer<Records>> List<F> dealByTask(Supplier<F> folds) {
        Chain[] arriving = collectArriving();
        PerWorker<F> byWorker = new PerWorker<>(context.workers(), folds);
        context.workers().forEach(byGroup.size(), (worker, index) -> {
            RecordBatch out = new RecordBatch(byWorker.of(worker));
            List<Segment> segments = byGroup.get(index);
            for (int first = 0, end = 0; first < segments.size(); first = end) {
                while (end < segments.size()
                        && segments.get(end).task() == segments.get(first).task()) {
                    end++;
                }
                addTask(segments.subList(first, end), out);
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
    private Chain[] collectArriving() {
        Chain[] arriving = new Chain[groups.count()];
        Arrays.setAll(arriving, group -> context.store().newChain(BlockStore.Lifetime.UNTIL_MATCHED));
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
        return arriving;
    }

    private int groupOf(long thread) {
        return groups.groupOf(definitions.header().taskOf((int) thread));
    }

    private void addTask(List<Segment> segments, RecordBatch out) {
        List<ItemCursor> open = new ArrayList<>();
        long[] message = new long[RecordBatch.MESSAGE_WIDTH];
        for (Segment segment : segments) {
            ItemCursor items = new ItemCursor(segment, stored);
            while (segment.holdsMessages() && items.next()) {
                items.message(message);
                out.message(message, true, groupOf(message[RecordBatch.RECEIVER]) == groups.groupOf(segment.task()));
            }
            if (!segment.holdsMessages() && items.next()) {
                open.add(items);
            }
        }
        // A task has at most four such segments, and nearly all its items are in one.
        while (!open.isEmpty()) {
            open.sort((a, b) -> a.precedes(b) ? -1 : 1);
            if (!addWhileFirst(open.get(0), open.size() > 1 ? open.get(1) : null, out)) {
                open.remove(0);
            }
        }
    }

    /** Returns whether the segment has more. */
    private static boolean addWhileFirst(ItemCursor items, ItemCursor rival, RecordBatch out) {
        do {
            items.addStateAndEvents(out);
            if (!items.next()) {
                return false;
            }
        } while (rival == null || items.precedes(rival));
        return true;
    }

    @Override
    public long readBytes() {
        return readBytes;
    }

    @Override
    public void release() {
        stored.segments().inOrder().forEach(segment -> segment.blocks().release());
    }
}
