package mpj2prv.internal.timeline.index;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.job.ChainExchange;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.ranks.Ranks;
import mpj2prv.internal.runtime.store.BlockStore;
import mpj2prv.internal.runtime.store.Series;
import mpj2prv.internal.runtime.threads.Budget;
import mpj2prv.internal.runtime.threads.Workers;
import mpj2prv.internal.trace.Definitions;
import mpj2prv.internal.trace.Needs;
import mpj2prv.internal.trace.TaskShare;
import mpj2prv.internal.trace.calls.ReadingTimes;
import mpj2prv.internal.trace.segments.Trace;

/**
 * Builds an index on the ranks. Each splits its tasks' records by tree, the trees are dealt out by their bytes, and
 * each thread builds one tree at a time.
 */
final class IndexBuilder {
    /** What a thread needs for the open nodes of a tree, for each record of a leaf. */
    private static final long BYTES_PER_LEAF_RECORD = 256;

    private static final int LEAST_SORT_BYTES = 1 << 20;
    private static final int MOST_SORT_BYTES = 16 << 20;

    /** The records of one tree; the trees of a layer are counted from 0. */
    private record Unbuilt(Layer layer, int number, Series records) {}

    private final Definitions definitions;
    private final Supplier<List<LayerSplitter>> splitting;
    private final IndexShape shape;
    private final RankContext context;
    private final Ranks ranks;
    private final List<Unbuilt> trees = new ArrayList<>();

    /** {@code input} names the trace in messages. */
    IndexBuilder(Trace trace, Path input, IndexShape shape, RankContext context) {
        this(trace.definitions(), shape, context, () -> {
            context.stages().begin("read");
            ReadingTimes[] readings = new ReadingTimes[shape.threads()];
            Arrays.setAll(readings, thread -> new ReadingTimes());
            return trace.dealByTask(
                    Needs.ALL_RECORDS, () -> new LayerSplitter(trace.definitions(), input, shape, readings, context));
        });
    }

    IndexBuilder(
            Definitions definitions, IndexShape shape, RankContext context, Supplier<List<LayerSplitter>> splitting) {
        this.definitions = definitions;
        this.splitting = splitting;
        this.shape = shape;
        this.context = context;
        ranks = context.ranks();
    }

    /**
     * Writes {@code file}, which will be called {@code name}. Only rank 0's stamp counts. All ranks call this together.
     */
    void write(Stamp stamp, Path file, Path name) {
        long endTime = definitions.header().endTime();
        try (BlockWriter writer = new BlockWriter(file, name, ranks)) {
            split();
            long[] own = trees.stream()
                    .mapToLong(tree -> tree.records().blocks().bytes())
                    .toArray();
            long[] bytes = ranks.reduce(own, Long::sum);
            TaskShare owners = new TaskShare(trees.size(), tree -> bytes[tree], ranks.size());
            ChainExchange.collect(ranks, tree -> trees.get(tree).records().blocks(), owners::first);
            List<Extent> all = new ArrayList<>(
                    List.of(build(trees.subList(owners.first(ranks.rank()), owners.end(ranks.rank())), writer)));
            ranks.sendToRoot(all, all::addAll);
            writer.finish(partStarts ->
                    new Directory(stamp, Directory.labelKeyOf(definitions), shape, endTime, partStarts, roots(all)));
        } catch (IOException e) {
            throw context.locate(Failure.writing(name, e));
        }
    }

    /** Afterwards every rank has the same list of trees, and in them the records of its own tasks. */
    private void split() {
        List<LayerSplitter> folds = splitting.get();

        List<LayerSplitter.Share> shares =
                folds.stream().flatMap(fold -> fold.shares().stream()).toList();
        Map<Long, Integer> firstTrees = new HashMap<>();
        for (Layer layer : agreeOnLayers(shares)) {
            firstTrees.put(layer.id(), trees.size());
            for (int number = 0; number < shape.trees(layer.id()); number++) {
                int width = SeriesColumns.width(layer.id(), layer.readings());
                trees.add(new Unbuilt(
                        layer, number, new Series(context.store(), BlockStore.Lifetime.UNTIL_WRITTEN, width, 0)));
            }
        }
        for (LayerSplitter.Share share : shares) {
            for (int number = 0; number < share.byTree.length; number++) {
                if (share.byTree[number] != null) {
                    trees.get(firstTrees.get(share.id) + number).records().takeOver(share.byTree[number]);
                }
            }
        }
    }

    private List<Layer> agreeOnLayers(List<LayerSplitter.Share> shares) {
        SortedMap<Long, LayerCounts> layers = new TreeMap<>();
        shares.forEach(share -> layers.merge(share.id, share.counts, LayerCounts::plus));
        ranks.sendToRoot(layers, more -> more.forEach((id, counts) -> layers.merge(id, counts, LayerCounts::plus)));
        return ranks.share(() -> layers).values().stream()
                .map(counts -> counts.layer(definitions))
                .toList();
    }

    private Extent[] build(List<Unbuilt> own, BlockWriter writer) {
        context.stages().begin("index");
        context.progress()
                .expect(own.stream().mapToLong(tree -> tree.records().bytes()).sum());
        // The largest first, so that the threads end together.
        int[] order = IntStream.range(0, own.size()).toArray();
        IntArrays.mergeSort(
                order,
                (a, b) -> Long.compare(
                        own.get(b).records.bytes(), own.get(a).records.bytes()));
        int sortBytes = Budget.clamp(context.budget().bytesPerWorker() / 2, LEAST_SORT_BYTES, MOST_SORT_BYTES);
        long affordable = context.budget().workingBytes() / (sortBytes + BYTES_PER_LEAF_RECORD * shape.leafRecords());
        Extent[] roots = new Extent[own.size()];
        Workers.Job job = (worker, index) -> roots[order[index]] = build(own.get(order[index]), sortBytes, writer);
        context.workers().forEachWithin(affordable, order.length, job);
        return roots;
    }

    private Extent build(Unbuilt unbuilt, int sortBytes, BlockWriter writer) {
        long bytes = unbuilt.records().bytes();
        if (bytes == 0) {
            return Extent.NONE;
        }
        Layer layer = unbuilt.layer();
        TreeBuilder tree = new TreeBuilder(layer, unbuilt.number(), shape, writer);
        new Intervals(layer, unbuilt.number(), shape, definitions.roles(), tree)
                .feed(
                        unbuilt.records().sorted(SeriesColumns.keys(layer.id(), shape), sortBytes),
                        definitions.header().endTime());
        unbuilt.records().release();
        context.progress().advance(bytes);
        return tree.finish();
    }

    /** {@code extents} are those of all trees, in their order. */
    private Map<Layer, Extent[]> roots(List<Extent> extents) {
        Map<Layer, Extent[]> roots = new LinkedHashMap<>();
        for (int i = 0; i < extents.size(); i++) {
            Unbuilt tree = trees.get(i);
            roots.computeIfAbsent(tree.layer(), layer -> new Extent[shape.trees(layer.id())])[tree.number()] =
                    extents.get(i);
        }
        return roots;
    }
}
