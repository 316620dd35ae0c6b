package mpj2prv.internal.cfg.evaluate;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import mpj2prv.internal.cfg.language.CfgWindow;
import mpj2prv.internal.cfg.language.Configuration;
import mpj2prv.internal.cfg.semantic.Condition;
import mpj2prv.internal.cfg.semantic.EventFilter;
import mpj2prv.internal.cfg.semantic.ObjectLevel;
import mpj2prv.internal.cfg.semantic.ThreadFunction;
import mpj2prv.internal.cfg.semantic.ThreadRecords;
import mpj2prv.internal.cfg.semantic.Timeline;
import mpj2prv.internal.runtime.job.ChainExchange;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.ranks.Ranks;
import mpj2prv.internal.runtime.store.BlockStore;
import mpj2prv.internal.runtime.store.Chain;
import mpj2prv.internal.runtime.threads.Workers;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.segments.Trace;

/** Some configurations on one trace. It reads the trace once, and keeps of it what their windows need. All ranks call its methods together. */
public final class Evaluation implements AutoCloseable {
    private static final int MOST_SORT_BYTES = 8 << 20;

    public final Trace trace;

    /** The unit of the trace's file, in which a configuration may give times. */
    public final long nanosecondsPerTick;

    private final long storedBytes;
    private final ThreadRecords records;

    /** With {@code usesUp}, the trace cannot be read again. */
    public Evaluation(Trace trace, long nanosecondsPerTick, List<Configuration> configurations, boolean usesUp) {
        this.trace = trace;
        this.nanosecondsPerTick = nanosecondsPerTick;
        Set<EventFilter> filters = new LinkedHashSet<>();
        boolean readsStates = false;
        boolean readsMessages = false;
        for (Configuration configuration : configurations) {
            readsMessages |= configuration
                    .table()
                    .filter(table -> table.statistic.isOfMessages())
                    .isPresent();
            for (CfgWindow window : configuration.used()) {
                if (window.level.isOfMachine() && trace.definitions().header().cpus() == 0) {
                    throw window.fault(
                            "is of CPUs or nodes, but the trace does not describe its machine",
                            "choose a level such as thread");
                }
                if (!window.isDerived()) {
                    ThreadFunction.Maker maker = window.threadFunction().function().maker;
                    readsStates |= maker.readsStates();
                    readsMessages |= maker.readsMessages();
                    if (maker.readsEvents()) {
                        filters.add(window.events(trace.definitions().labels()));
                    }
                }
            }
        }
        storedBytes = trace.storedBytes();
        trace.context().stages().begin("read");
        records = new ThreadRecords(usesUp ? trace.forTheLastTime() : trace, filters, readsStates, readsMessages);
        trace.context().stages().begin("evaluate");
    }

    /** The event types that a configuration lists but the trace has no record of.
     *
     * @param isAll whether Paraver finds nothing to show
     * @param areAllEvents whether none that it lists occurs */
    public record Missing(List<Long> types, boolean isAll, boolean areAllEvents) {}

    /** Scripts rest on Paraver's rule: one window that does not test the type is enough to show something. */
    public Missing missingEvents(Configuration configuration) {
        SortedSet<Long> missing = new TreeSet<>();
        boolean showsAny = false;
        boolean hasListed = false;
        for (CfgWindow window : configuration.windows().stream()
                .filter(some -> !some.isDerived())
                .toList()) {
            Condition test = window.events(trace.definitions().labels()).type();
            if (test.comparison() == Condition.Comparison.ALL || test.comparison() == Condition.Comparison.NONE) {
                showsAny = true;
                continue;
            }
            for (double type : test.listed()) {
                boolean occurs = test.comparison() == Condition.Comparison.RANGE
                        ? records.types.intStream().anyMatch(some -> test.passes((double) Integer.toUnsignedLong(some)))
                        : records.types.contains((int) (long) type);
                hasListed |= occurs;
                if (!occurs) {
                    missing.add((long) type);
                }
            }
        }
        return new Missing(
                List.copyOf(missing), !showsAny && !hasListed && !missing.isEmpty(), !hasListed && !missing.isEmpty());
    }

    public WindowTimelines timelines(Configuration configuration) {
        return new WindowTimelines(trace, storedBytes, records, configuration);
    }

    public ValueLabels labelsOf(CfgWindow window, boolean areShort) {
        return new ValueLabels(trace.definitions(), window, records.types, areShort);
    }

    /** Writes one object's timeline into a chain, in any form. */
    public interface Encoder {
        void write(int object, Timeline timeline, Chain out);
    }

    /** Returns a chain for each of the window's objects, which only rank 0 has filled. */
    public Chain[] collect(WindowTimelines timelines, CfgWindow window, Encoder encoder) {
        Chain[] chains = newChains(
                trace.context(), window.level.count(trace.definitions().header()));
        forEachObject(
                trace,
                window.level,
                (worker, object) ->
                        encoder.write(object, timelines.around(window, window.level, object), chains[object]));
        sendToRoot(trace.context().ranks(), chains);
        return chains;
    }

    /** Has the workers visit this rank's threads or tasks. The objects of the other levels are rank 0's. */
    static void forEachObject(Trace trace, ObjectLevel level, Workers.Job visitor) {
        Header header = trace.definitions().header();
        Ranks ranks = trace.context().ranks();
        IntUnaryOperator firstOf = rank -> level.isLocal()
                ? ObjectLevel.TASK.firstWithin(header, trace.share().first(rank), level)
                : rank == 0 ? 0 : level.count(header);
        int first = firstOf.applyAsInt(ranks.rank());
        trace.context()
                .workers()
                .forEach(
                        firstOf.applyAsInt(ranks.rank() + 1) - first,
                        (worker, index) -> visitor.run(worker, first + index));
    }

    static Chain[] newChains(RankContext context, int count) {
        return Stream.generate(() -> context.store().newChain(BlockStore.Lifetime.BRIEF))
                .limit(count)
                .toArray(Chain[]::new);
    }

    static void sendToRoot(Ranks ranks, Chain[] chains) {
        ChainExchange.collect(ranks, index -> chains[index], rank -> rank == 0 ? 0 : chains.length);
    }

    static int sortBytes(RankContext context) {
        return Math.min(MOST_SORT_BYTES, context.budget().bytesPerWorker() / 4);
    }

    @Override
    public void close() {
        records.release();
    }
}
