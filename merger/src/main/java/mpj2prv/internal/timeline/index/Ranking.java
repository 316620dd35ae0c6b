package mpj2prv.internal.timeline.index;

import it.unimi.dsi.fastutil.longs.Long2LongMap;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.BiConsumer;
import java.util.function.IntPredicate;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import mpj2prv.internal.trace.Records;

/**
 * Finds the first records in some order, among those of some names and threads. It reads the most promising subtree
 * next, and stops when none can hold a better record than those that it has.
 */
public record Ranking(TraceIndex index, List<Layer> layers, LongPredicate values, IntPredicate threads) {
    private static final Comparator<Interval> IN_TIME =
            Comparator.comparingLong(Interval::begin).thenComparingInt(Interval::thread);
    private static final Comparator<Interval> BY_LENGTH =
            Comparator.comparingLong(Interval::length).reversed().thenComparing(IN_TIME);

    /** {@code hope} is at least as good as any record of the subtree. */
    private record Subtree(Node node, Interval hope) {}

    private interface Hope {
        Interval of(Layer layer, Node node, long longest);
    }

    /** Of those that share some time with the range. */
    public List<Interval> longest(long from, long to, int most) {
        return first(
                from,
                to,
                BY_LENGTH,
                most,
                record -> record.begin() < to && record.end() > from,
                (layer, node, longest) -> new Interval(0, node.begin, node.begin + longest, layer, 0));
    }

    /** The nearest after a record that begins at that time on that thread. */
    public List<Interval> next(long time, int thread) {
        return first(
                time,
                Records.MAX_TIME,
                IN_TIME,
                1,
                record -> record.begin() > time || (record.begin() == time && record.thread() > thread),
                (layer, node, longest) -> new Interval(0, node.begin, node.end, layer, 0));
    }

    public List<Interval> previous(long time, int thread) {
        return first(
                0,
                time,
                IN_TIME.reversed(),
                1,
                record -> record.begin() < time || (record.begin() == time && record.thread() < thread),
                (layer, node, longest) -> new Interval(Integer.MAX_VALUE, node.end, node.end, layer, 0));
    }

    /** The innermost that goes on at that time. */
    public List<Interval> at(long time) {
        return first(
                time,
                time,
                IN_TIME.reversed(),
                1,
                record -> record.begin() <= time && record.end() > time,
                (layer, node, longest) -> new Interval(Integer.MAX_VALUE, time, time, layer, 0));
    }

    private List<Interval> first(
            long from, long to, Comparator<Interval> order, int most, Predicate<Interval> wanted, Hope hope) {
        BlockReader reader = index.newReader();
        PriorityQueue<Subtree> waiting = new PriorityQueue<>(Comparator.comparing(Subtree::hope, order));
        BiConsumer<Layer, Node> consider = (layer, node) -> {
            long longest = node.touches(from, to) ? longestIn(node) : 0;
            if (longest > 0) {
                waiting.add(new Subtree(node, hope.of(layer, node, longest)));
            }
        };
        for (int band : bands()) {
            for (Layer layer : layers) {
                index.root(layer, band, reader).ifPresent(root -> consider.accept(layer, root));
            }
        }
        PriorityQueue<Interval> kept = new PriorityQueue<>(order.reversed());
        Predicate<Interval> isBetter = record -> kept.size() < most || order.compare(record, kept.peek()) < 0;
        IntervalTable records = new IntervalTable(
                layers.isEmpty() ? 0 : Layer.columnsOf(layers.get(0).id()));
        while (!waiting.isEmpty() && isBetter.test(waiting.peek().hope())) {
            Subtree best = waiting.poll();
            Layer layer = best.hope().layer();
            best.node().children(reader).forEach(child -> consider.accept(layer, child));
            records.size = 0;
            if (best.node().own.exists()) {
                records.unpack(reader.read(best.node().own), best.node().own.rows());
            }
            for (int row = 0; row < records.size; row++) {
                if (records.begin(row) <= to && records.end(row) >= from && matches(layer, records, row)) {
                    Interval record = Interval.of(layer, records, row);
                    if (wanted.test(record) && isBetter.test(record) && kept.add(record) && kept.size() > most) {
                        kept.poll();
                    }
                }
            }
        }
        return kept.stream().sorted(order).toList();
    }

    private boolean matches(Layer layer, IntervalTable records, int row) {
        return !layer.isBlank(records.value(row))
                && values.test(records.value(row))
                && threads.test(records.thread(row))
                && records.end(row) > records.begin(row);
    }

    private int[] bands() {
        return IntStream.range(0, index.shape().threads())
                .filter(threads)
                .map(index.shape()::band)
                .distinct()
                .toArray();
    }

    private long longestIn(Node node) {
        long longest = 0;
        for (Long2LongMap.Entry name : node.longest.long2LongEntrySet()) {
            longest = values.test(name.getLongKey()) ? Math.max(longest, name.getLongValue()) : longest;
        }
        return longest;
    }
}
