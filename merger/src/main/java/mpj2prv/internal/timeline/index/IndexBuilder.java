package mpj2prv.internal.timeline.index;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import mpj2prv.internal.formats.paraver.TraceFile;
import mpj2prv.internal.runtime.base.Budget;
import mpj2prv.internal.runtime.base.WholeFile;
import mpj2prv.internal.runtime.base.Workers;
import mpj2prv.internal.runtime.store.BlockStore;
import mpj2prv.internal.runtime.store.Series;

/** Builds an index file. It appears under its name only when it is whole. */
public record IndexBuilder(Budget budget, Path spillFolder) {

    /** What a thread needs to sort a series and to hold the open nodes of its tree. */
    private static final long BYTES_PER_TREE = 32L << 20;

    private static final int SORT_BYTES = 16 << 20;

    private record Job(Layer layer, int band, Series series) {}

    void build(TraceFile trace, IndexShape shape, Path target) {
        WholeFile.write(target, out -> write(trace, shape, new BlockWriter(target, out)));
    }

    private void write(TraceFile trace, IndexShape shape, BlockWriter file) {
        Stamp stamp = Stamp.of(trace.path());
        int threads = Budget.clamp(budget.bytes() / 2 / BYTES_PER_TREE, 1, budget.threads());
        try (BlockStore store = new BlockStore(budget.bytes() / 2, spillFolder);
                Workers workers = new Workers(threads)) {
            Dealer dealer = new Dealer(trace, shape, store);
            trace.read(budget.threads(), dealer);

            Map<Layer, Extent[]> roots = new LinkedHashMap<>();
            List<Job> jobs = new ArrayList<>();
            for (Dealer.Pile pile : dealer.piles()) {
                Layer layer = pile.layer();
                roots.put(layer, new Extent[pile.bands.length]);
                for (int band = 0; band < pile.bands.length; band++) {
                    roots.get(layer)[band] = Extent.NONE;
                    if (pile.bands[band] != null) {
                        jobs.add(new Job(layer, band, pile.bands[band]));
                    }
                }
            }
            // The largest first, so that the threads end together.
            jobs.sort(Comparator.comparingLong(job -> -job.series().bytes()));
            workers.forEach(jobs.size(), (worker, index) -> {
                Job job = jobs.get(index);
                TreeBuilder tree = new TreeBuilder(job.layer(), job.band(), shape, file);
                Intervals intervals = new Intervals(job.layer(), job.band(), shape, tree);
                job.series().drain(SORT_BYTES, rows -> intervals.feed(rows, dealer.endTime()));
                roots.get(job.layer())[job.band()] = tree.finish();
            });
            file.finish(new Directory(stamp, shape, dealer.endTime(), roots).pack());
        }
    }
}
