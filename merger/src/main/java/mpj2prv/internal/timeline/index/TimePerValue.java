package mpj2prv.internal.timeline.index;

import it.unimi.dsi.fastutil.longs.Long2DoubleOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2IntMap;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.List;
import java.util.function.IntToLongFunction;

/** Adds up exactly how long each thread has one value. A subtree that lies inside the range is read as its summary. */
public final class TimePerValue {
    private final long value;
    private final long from;
    private final long to;
    private final BlockReader reader;
    private final IntervalTable table = new IntervalTable(IntervalTable.BAR_COLUMNS);
    private final long[] byThread;

    private TimePerValue(TraceIndex index, long value, long from, long to) {
        this.value = value;
        this.from = from;
        this.to = to;
        reader = index.newReader();
        byThread = new long[index.shape().threads()];
    }

    /** Nanoseconds, by thread. */
    public static long[] ofState(TraceIndex index, int state, long from, long to) {
        TimePerValue totals = new TimePerValue(index, state, from, to);
        Layer states = index.states();
        for (int band = 0; band < index.shape().trees(Layer.STATES); band++) {
            index.root(states, band, totals.reader).ifPresent(root -> totals.add(root, !states.numeric()));
        }
        return totals.byThread;
    }

    static Long2IntMap ranks(TraceIndex index, List<Layer> layers) {
        Long2DoubleOpenHashMap times = new Long2DoubleOpenHashMap();
        Cover.whole(index, layers).drawOn((layer, pieces, threads, bin) -> {
            for (int row = 0; row < pieces.size; row++) {
                if (!layer.isBlank(pieces.value(row))) {
                    times.addTo(pieces.value(row), (double) pieces.filled(row));
                }
            }
        });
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
                byThread[table.thread(row)] += table.value(row) == value ? timeOfRow.applyAsLong(row) : 0;
            }
        }
    }
}
