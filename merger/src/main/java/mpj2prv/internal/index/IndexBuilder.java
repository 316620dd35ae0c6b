package mpj2prv.internal.index;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import mpj2prv.internal.base.Budget;
import mpj2prv.internal.base.WholeFile;
import mpj2prv.internal.base.Workers;
import mpj2prv.internal.paraver.Trace;
import mpj2prv.internal.store.BlockStore;

/** Builds an index file. It appears under its name only when it is whole. */
public record IndexBuilder(Budget budget, Path spillFolder) {

    /** What a thread needs to sort a series and to hold the open nodes of its tree. */
    private static final long BYTES_PER_TREE = 32L << 20;

    private record Job(Layer layer, int band, Series series) {}

    void build(Trace trace, Shape shape, Path target) {
        WholeFile.write(target, out -> write(trace, shape, new BlockWriter(target, out)));
    }

    private void write(Trace trace, Shape shape, BlockWriter file) {
        Stamp stamp = Stamp.of(trace.path());
        int threads = Budget.clamp(budget.bytes() / 2 / BYTES_PER_TREE, 1, budget.threads());
        try (BlockStore store = new BlockStore(budget.bytes() / 2, spillFolder);
                Workers workers = new Workers(threads)) {
            Dealer dealer = new Dealer(trace, shape, store);
            trace.read(budget.threads(), dealer);

            Map<Layer, Block[]> roots = new LinkedHashMap<>();
            List<Job> jobs = new ArrayList<>();
            for (Dealer.Pile pile : dealer.piles()) {
                Layer layer = pile.layer();
                roots.put(layer, new Block[pile.bands.length]);
                for (int band = 0; band < pile.bands.length; band++) {
                    roots.get(layer)[band] = Block.NONE;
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
                job.series().drain(rows -> intervals.feed(rows, dealer.endTime()));
                roots.get(job.layer())[job.band()] = tree.finish();
            });
            file.finish(new Directory(stamp, shape, dealer.endTime(), roots).pack());
        }
    }
}
