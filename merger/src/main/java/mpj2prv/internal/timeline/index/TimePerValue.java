package mpj2prv.internal.timeline.index;

import it.unimi.dsi.fastutil.longs.Long2DoubleOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2IntMap;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.List;
import java.util.function.IntToLongFunction;

/** Tells exactly how long each thread has each value. A subtree that lies inside the range is read as its summary. */
public final class TimePerValue {
    /** Hears of some of the time that a thread has a value. */
    public interface Sink {
        void add(int thread, long value, long nanoseconds);
    }

    private final Sink sink;
    private final long from;
    private final long to;
    private final BlockReader reader;
    private final IntervalTable table = new IntervalTable(IntervalTable.BAR_COLUMNS);

    private TimePerValue(TraceIndex index, Sink sink, long from, long to) {
        this.sink = sink;
        this.from = from;
        this.to = to;
        reader = index.newReader();
    }

    public static void of(TraceIndex index, Layer layer, long from, long to, Sink sink) {
        TimePerValue totals = new TimePerValue(index, sink, from, to);
        for (int band = 0; band < index.shape().trees(layer.id()); band++) {
            index.root(layer, band, totals.reader).ifPresent(root -> totals.add(root, !layer.numeric()));
        }
    }

    static Long2IntMap ranks(TraceIndex index, List<Layer> layers) {
        Long2DoubleOpenHashMap times = new Long2DoubleOpenHashMap();
        Cover.whole(index, layers)
                .drawOn(
                        (layer, pieces, threads, bin) -> {
                            for (int row = 0; row < pieces.size; row++) {
                                if (!layer.isBlank(pieces.value(row))) {
                                    times.addTo(pieces.value(row), (double) pieces.filled(row));
                                }
                            }
                        },
                        false);
        long[] values = times.keySet().toLongArray();
        LongArrays.quickSort(values, (a, b) -> {
            int order = Double.compare(times.get(b), times.get(a));
            return order != 0 ? order : Long.compare(a, b);
        });
        Long2IntMap ranks = new Long2IntOpenHashMap();
        for (long value : values) {
            ranks.put(value, ranks.size());
        }
        return ranks;
    }

    private void add(Node node, boolean summariesKeepValues) {
        if (!node.touches(from, to)) {
            return;
        }
        if (summariesKeepValues && node.byThread.binBits() > 0 && node.begin >= from && node.end <= to) {
            add(node.byThread.pieces(), table::filled);
            return;
        }
        add(node.own, row -> Math.max(0, Math.min(to, table.end(row)) - Math.max(from, table.begin(row))));
        for (Node child : node.children(reader)) {
            add(child, summariesKeepValues);
        }
    }

    private void add(Extent block, IntToLongFunction timeOfRow) {
        if (block.exists()) {
            table.unpack(reader.read(block), block.rows());
            for (int row = 0; row < table.size; row++) {
                sink.add(table.thread(row), table.value(row), timeOfRow.applyAsLong(row));
            }
        }
    }
}
