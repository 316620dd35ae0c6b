package mpj2prv.internal.timeline.index;

import it.unimi.dsi.fastutil.longs.Long2LongMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import mpj2prv.internal.runtime.bytes.Packer;
import mpj2prv.internal.trace.Records;

/**
 * Builds one tree from the bottom up, in one pass, as SLOG-2 does. A leaf closes when it is full, which makes the tree
 * deep where the run is busy. Records that stick out of a node's time move up until a node contains them. Only one
 * finished subtree per level is in memory.
 */
final class TreeBuilder {
    /** More leaves' worth than this of records that stick out stay where they are, and the node grows to hold them. */
    private static final int MOST_LOOSE_LEAVES = 8;

    private static final int RECORDS_PER_PIECE = 3;

    /** A view of few rows can afford to read more records for each, and summaries are much of the work of building. */
    private static final int FEW_THREADS = 16;

    private record Subtree(
            int level, long from, Node node, Extent place, IntervalTable loose, List<Summarizer.Sketch> sketches) {}

    private final Layer layer;
    private final IndexShape shape;
    private final BlockWriter file;
    private final List<Summarizer> summarizers = new ArrayList<>();
    private final Deque<Subtree> finished = new ArrayDeque<>();
    private final Packer content = new Packer();
    private final Packer scratch = new Packer();
    private final IntervalTable leaf;
    private long leafFrom;

    TreeBuilder(Layer layer, int band, IndexShape shape, BlockWriter file) {
        this.layer = layer;
        this.shape = shape;
        this.file = file;
        leaf = new IntervalTable(Layer.columnsOf(layer.id()));
        int pieces = shape.leafRecords() / RECORDS_PER_PIECE / (shape.threads() <= FEW_THREADS ? 3 : 1);
        if (layer.hasBars()) {
            summarizers.add(new Summarizer(layer, shape.threadsOf(band), 0, pieces));
            if (shape.groupBits() > 0) {
                summarizers.add(new Summarizer(layer, shape.threadsOf(band), shape.groupBits(), pieces));
            }
        }
    }

    /** The table to add the next record to. {@code time} lies within that record and never goes back. */
    IntervalTable at(long time) {
        if (leaf.size >= shape.leafRecords()) {
            closeLeaf(time);
        }
        return leaf;
    }

    /** Returns the root's place. */
    Extent finish() {
        closeLeaf(Long.MAX_VALUE);
        return finished.pop().place();
    }

    private void closeLeaf(long to) {
        Subtree right = close(0, leafFrom, to, leaf, List.of());
        while (!finished.isEmpty() && (finished.peek().level() == right.level() || to == Long.MAX_VALUE)) {
            Subtree left = finished.pop();
            left.loose().addAll(right.loose());
            right = close(left.level() + 1, left.from(), to, left.loose(), List.of(left, right));
        }
        finished.push(right);
        leaf.size = 0;
        leafFrom = to;
    }

    private Subtree close(int level, long from, long to, IntervalTable records, List<Subtree> children) {
        IntervalTable loose = new IntervalTable(records.columns.length);
        records.moveOutside(from, to, loose);
        if (loose.size > MOST_LOOSE_LEAVES * shape.leafRecords()) {
            records.addAll(loose);
            loose = new IntervalTable(records.columns.length);
        }
        long begin = Records.MAX_TIME;
        long end = -1;
        for (int row = 0; row < records.size; row++) {
            begin = Math.min(begin, records.begin(row));
            end = Math.max(end, records.end(row));
        }
        for (Subtree child : children) {
            begin = Math.min(begin, child.node().begin);
            end = Math.max(end, child.node().end);
        }
        List<Summarizer.Sketch> sketches = new ArrayList<>();
        for (Summarizer summarizer : summarizers) {
            List<Summarizer.Sketch> below = children.stream()
                    .map(child -> child.sketches().get(sketches.size()))
                    .toList();
            sketches.add(summarizer.of(records, below, Math.max(0, end - begin)));
        }
        List<Extent> places = children.stream().map(Subtree::place).toList();
        Node node = new Node(
                begin, end, write(records), write(sketches, 0), write(sketches, 1), places, longest(records, children));
        content.resize(0);
        node.pack(content);
        return new Subtree(level, from, node, file.write(content, 0, scratch), loose, sketches);
    }

    private Long2LongMap longest(IntervalTable records, List<Subtree> children) {
        Long2LongOpenHashMap longest = new Long2LongOpenHashMap();
        for (int row = 0; !layer.numeric() && row < records.size; row++) {
            long length = records.end(row) - records.begin(row);
            if (!layer.isBlank(records.value(row)) && length > longest.get(records.value(row))) {
                longest.put(records.value(row), length);
            }
        }
        for (Subtree child : children) {
            for (Long2LongMap.Entry known : child.node().longest.long2LongEntrySet()) {
                longest.mergeLong(known.getLongKey(), known.getLongValue(), Math::max);
            }
        }
        return longest;
    }

    private Node.Summary write(List<Summarizer.Sketch> sketches, int which) {
        if (which >= sketches.size() || sketches.get(which).binBits() == 0) {
            return Node.Summary.NONE;
        }
        return new Node.Summary(
                write(sketches.get(which).pieces()), sketches.get(which).binBits());
    }

    private Extent write(IntervalTable table) {
        if (table.size == 0) {
            return Extent.NONE;
        }
        content.resize(0);
        table.pack(content);
        return file.write(content, table.size, scratch);
    }
}
