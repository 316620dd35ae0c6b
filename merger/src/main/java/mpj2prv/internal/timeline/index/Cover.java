package mpj2prv.internal.timeline.index;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ForkJoinTask;
import java.util.stream.Stream;

/**
 * The blocks that draw a range of time: summaries where their bins are fine enough, and the records themselves
 * elsewhere. Each record counts in exactly one of them. Choosing reads only nodes, so the cost is known beforehand.
 */
public final class Cover {
    /** What a viewer does with neighbouring threads. */
    public interface Audience {
        boolean showsAny(int firstThread, int count);

        /** Whether it would add these threads up anyway. */
        boolean joins(int firstThread, int count);
    }

    private record Everyone() implements Audience {
        @Override
        public boolean showsAny(int firstThread, int count) {
            return true;
        }

        @Override
        public boolean joins(int firstThread, int count) {
            return true;
        }
    }

    /** Gets one block's pieces, valid during the call. They may lie outside the range, or be blank. */
    public interface Canvas {
        void draw(Layer layer, IntervalTable pieces, int threadsPerPiece, long binNanoseconds);
    }

    private record Tree(Layer layer, Node root, boolean grouped) {}

    private record Part(Layer layer, Node node, Extent block, int groupBits, int binBits) {}

    private static final int BLOCKS_AHEAD = 4;

    private final TraceIndex index;
    private final long from;
    private final long to;
    private final BlockReader reader;
    private final List<Part> parts = new ArrayList<>();
    private long pieces;

    /** Bins are at most {@code grain} nanoseconds long, unless that takes more than {@code mostPieces}. */
    public Cover(
            TraceIndex index, List<Layer> layers, long from, long to, Audience audience, long grain, long mostPieces) {
        this.index = index;
        this.from = from;
        this.to = to;
        reader = index.newReader();
        List<Tree> trees = trees(layers, audience);
        for (long longestBin = Math.max(1, grain); ; longestBin *= 2) {
            parts.clear();
            pieces = 0;
            // Still coarser bins would save nothing, so the last attempt goes to its end.
            long limit = longestBin > index.endTime() ? Long.MAX_VALUE : mostPieces;
            for (Tree tree : trees) {
                choose(tree, tree.root(), longestBin, limit);
            }
            if (pieces <= limit) {
                return;
            }
        }
    }

    /** The coarsest cover of all time and threads. */
    static Cover whole(TraceIndex index, List<Layer> layers) {
        return new Cover(index, layers, 0, index.endTime(), new Everyone(), Long.MAX_VALUE, Long.MAX_VALUE);
    }

    private List<Tree> trees(List<Layer> layers, Audience audience) {
        IndexShape shape = index.shape();
        List<Tree> trees = new ArrayList<>();
        for (int band = 0; band < shape.trees(Layer.STATES); band++) {
            int first = shape.firstThread(band);
            int end = first + shape.threadsOf(band);
            if (!audience.showsAny(first, end - first)) {
                continue;
            }
            int group = 1 << shape.groupBits();
            boolean grouped = group > 1;
            for (int thread = first; grouped && thread < end; thread += group) {
                grouped = audience.joins(thread, Math.min(group, end - thread));
            }
            for (Layer layer : layers) {
                Optional<Node> root = index.root(layer, band, reader);
                if (root.isPresent()) {
                    trees.add(new Tree(layer, root.get(), grouped));
                }
            }
        }
        return trees;
    }

    private void choose(Tree tree, Node node, long longestBin, long limit) {
        if (pieces > limit || !node.touches(from, to)) {
            return;
        }
        Node.Summary summary = tree.grouped() ? node.byGroup : node.byThread;
        if (summary.binBits() > 0 && (1L << summary.binBits()) <= longestBin) {
            take(new Part(
                    tree.layer(),
                    node,
                    summary.pieces(),
                    tree.grouped() ? index.shape().groupBits() : 0,
                    summary.binBits()));
            return;
        }
        take(new Part(tree.layer(), node, node.own, 0, 0));
        for (Node child : node.children(reader)) {
            choose(tree, child, longestBin, limit);
        }
    }

    private void take(Part part) {
        if (part.block().exists()) {
            parts.add(part);
            pieces += part.block().rows();
        }
    }

    public long pieces() {
        return pieces;
    }

    /** In nanoseconds; 1 if there are only records. */
    public long longestBin() {
        return 1L << parts.stream().mapToInt(Part::binBits).max().orElse(0);
    }

    /** With {@code rates}, the pieces of a counter have the shade of its amount per second. */
    public void drawOn(Canvas canvas, boolean rates) {
        // Unpacking takes as long as drawing, so other threads unpack the blocks that come next.
        List<Unpacking> turns = Stream.generate(() -> new Unpacking(rates))
                .limit(Math.min(BLOCKS_AHEAD, parts.size()))
                .toList();
        for (int next = 0; next < parts.size() + turns.size(); next++) {
            Unpacking turn = turns.get(next % turns.size());
            if (next >= turns.size()) {
                Part part = parts.get(next - turns.size());
                turn.work.join();
                canvas.draw(part.layer(), turn.table, 1 << part.groupBits(), 1L << part.binBits());
            }
            if (next < parts.size()) {
                Part part = parts.get(next);
                turn.work = ForkJoinTask.adapt(() -> turn.read(part)).fork();
            }
        }
    }

    private final class Unpacking {
        final IntervalTable table = new IntervalTable(IntervalTable.BAR_COLUMNS);
        ForkJoinTask<?> work;
        private final BlockReader own = index.newReader();
        private final boolean rates;

        Unpacking(boolean rates) {
            this.rates = rates;
        }

        void read(Part part) {
            table.unpack(own.read(part.block()), part.block().rows());
            if (part.binBits() == 0) {
                part.layer().turnIntoPieces(table);
            } else {
                // A bin may reach past its records, even past the trace's end, where its share would be lost.
                table.narrowPieces(part.node().begin, part.node().end);
            }
            long[] shades = table.columns[IntervalTable.VALUE];
            for (int row = 0; part.layer().readings() && row < table.size; row++) {
                shades[row] = rates ? shades[row] >>> Layer.RATE_SHIFT : shades[row] & Layer.SHADE_MASK;
            }
        }
    }
}
