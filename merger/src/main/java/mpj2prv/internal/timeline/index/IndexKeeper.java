package mpj2prv.internal.timeline.index;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Function;
import java.util.function.Supplier;
import mpj2prv.internal.formats.output.OutputKind;
import mpj2prv.internal.formats.output.WholeFile;
import mpj2prv.internal.formats.paraver.TraceFile;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.options.Resources;
import mpj2prv.internal.runtime.ranks.Ranks;
import mpj2prv.internal.runtime.threads.Ending;
import mpj2prv.internal.trace.Definitions;
import mpj2prv.internal.trace.segments.Trace;

/**
 * Holds a trace's index on rank 0. That of a file is kept for the next time, and built again whenever it turns out
 * stale or damaged. That of a run or of an edited trace loses its name once it is open, so nothing can leave it behind.
 */
public final class IndexKeeper implements AutoCloseable {
    private final Path input;
    private final Optional<IndexCache> cache;
    private final Function<RankContext, Trace> importer;
    private final RankContext context;
    private final ReadWriteLock lock = new ReentrantReadWriteLock();
    private volatile TraceIndex index;

    private IndexKeeper(
            Path input, Optional<IndexCache> cache, Function<RankContext, Trace> importer, RankContext context) {
        this.importer = importer;
        this.input = input;
        this.cache = cache;
        this.context = context;
    }

    /**
     * Finds or builds the index, and returns it on rank 0 alone. All ranks call this together.
     *
     * @param file the input, if it is a trace file that is shown unchanged; only then is the index kept
     * @param trace is asked only if the index must be built
     * @param importer reads the file anew, on other ranks than these
     */
    public static Optional<IndexKeeper> of(
            Path input,
            Optional<TraceFile> file,
            Supplier<Trace> trace,
            Function<RankContext, Trace> importer,
            RankContext context,
            Ending ending) {
        IndexKeeper keeper =
                new IndexKeeper(input, file.map(kept -> new IndexCache(input, context.terminal())), importer, context);
        boolean isFound = context.ranks().share(() -> {
            keeper.index = keeper.cache
                    .flatMap(cache -> cache.find(file.orElseThrow().definitions()))
                    .orElse(null);
            return keeper.index != null;
        });
        if (!isFound) {
            keeper.build(trace, context, ending);
        }
        return context.ranks().isRoot() ? Optional.of(keeper) : Optional.empty();
    }

    private void build(Supplier<Trace> source, RankContext builders, Ending ending) {
        // Taken before the reading, so that a change meanwhile shows.
        Stamp stamp = cache.isPresent() && builders.ranks().isRoot() ? Stamp.of(input) : Stamp.NONE;
        Trace trace = source.get();
        Definitions definitions = trace.definitions();
        IndexBuilder builder = new IndexBuilder(
                trace, input, IndexShape.of(definitions.header().threads()), builders);
        // The temporary folder is usually a node's own.
        Path folder = builders.isOnOneHost()
                ? Resources.spillFolder(builders.terminal())
                : Path.of("").toAbsolutePath();
        Ranks ranks = builders.ranks();
        if (!ranks.isRoot()) {
            List<String> names = ranks.share(List::of);
            builder.write(Stamp.NONE, Path.of(names.get(0)), Path.of(names.get(1)));
            return;
        }
        try (WholeFile file =
                cache.map(IndexCache::create).orElseGet(() -> WholeFile.temporary(folder, OutputKind.INDEX))) {
            Path name = cache.isPresent() ? file.name() : folder;
            ending.begin(() -> {}, file::close);
            ranks.share(() -> List.of(file.partial().toAbsolutePath().toString(), name.toString()));
            builder.write(stamp, file.partial(), name);
            index = TraceIndex.open(definitions, cache.isPresent() ? Stamp.of(input) : Stamp.NONE, file.partial());
            if (cache.isPresent()) {
                file.takeModeOf(input);
                file.publish();
            }
        } catch (BadIndexException e) {
            throw justBuilt(e);
        }
    }

    /** Runs a query. It is run once more, from its start, if it meets a damaged block. */
    public <T> T use(Function<TraceIndex, T> query) {
        for (boolean first = true; ; first = false) {
            TraceIndex used = null;
            BadIndexException fault;
            lock.readLock().lock();
            try {
                used = index;
                return query.apply(used);
            } catch (BadIndexException e) {
                fault = e;
            } finally {
                lock.readLock().unlock();
            }
            if (!first || cache.isEmpty()) {
                throw justBuilt(fault);
            }
            replace(used, file -> {
                context.terminal().say("the index " + fault.getMessage());
                return Optional.empty();
            });
        }
    }

    /** Takes up changes to a trace file and its labels. */
    public void refresh() {
        cache.ifPresent(kept -> replace(index, file -> kept.find(file.definitions())));
    }

    /** The other ranks have finished by now, so rank 0 builds what {@code finder} does not find. */
    private void replace(TraceIndex old, Function<TraceFile, Optional<TraceIndex>> finder) {
        lock.writeLock().lock();
        try {
            if (index.equals(old)) {
                TraceFile file = TraceFile.open(input, old.definitions().roles());
                finder.apply(file)
                        .ifPresentOrElse(
                                found -> index = found,
                                () -> context.runAlone(
                                        alone -> build(() -> importer.apply(alone), alone, new Ending())));
                old.close();
            }
        } finally {
            lock.writeLock().unlock();
        }
    }

    private Failure justBuilt(BadIndexException fault) {
        return Failure.in(
                input,
                "its new index " + fault.getMessage(),
                "check that the disk is sound and that nothing is still writing the trace");
    }

    @Override
    public void close() {
        index.close();
    }
}
