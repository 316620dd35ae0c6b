package mpj2prv.internal.cfg.evaluate;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import mpj2prv.internal.cfg.semantic.ObjectLevel;
import mpj2prv.internal.cfg.semantic.Timeline;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.store.BlockStore;
import mpj2prv.internal.runtime.store.Chain;
import mpj2prv.internal.runtime.store.Series;
import mpj2prv.internal.runtime.store.Tuples;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.segments.Trace;

/** Makes each CPU's timeline from those of the threads. It has the value of the thread that began an interval on it last, and 0 once that has begun one elsewhere. */
final class Cpus {
    // The columns of a change. The first two decide the order.
    private static final int TIME = 0;
    private static final int THREAD = 1;
    private static final int LEAVES = 2;
    private static final int VALUE = 3;

    private Cpus() {}

    /** Returns the timeline of each CPU, which only rank 0 has filled. All ranks call this together. */
    static List<List<Chain>> of(Trace trace, IntFunction<Timeline> threads) {
        RankContext context = trace.context();
        Header header = trace.definitions().header();
        Series[] changes =
                Stream.generate(() -> newSeries(context)).limit(header.cpus()).toArray(Series[]::new);
        Evaluation.forEachObject(trace, ObjectLevel.THREAD, (worker, thread) -> {
            Int2ObjectOpenHashMap<Series> own = changesOf(thread, threads.apply(thread), trace);
            own.forEach((cpu, series) -> {
                synchronized (changes[cpu]) {
                    changes[cpu].takeOver(series);
                }
            });
        });
        Evaluation.sendToRoot(
                context.ranks(), Arrays.stream(changes).map(Series::blocks).toArray(Chain[]::new));
        Chain[] timelines = Evaluation.newChains(context, header.cpus());
        Evaluation.forEachObject(trace, ObjectLevel.CPU, (worker, cpu) -> {
            write(changes[cpu].sorted(THREAD + 1, Evaluation.sortBytes(context)), timelines[cpu]);
            changes[cpu].release();
        });
        return Arrays.stream(timelines).map(List::of).toList();
    }

    private static Series newSeries(RankContext context) {
        return new Series(context.store(), BlockStore.Lifetime.BRIEF, VALUE + 1, 1 << 12);
    }

    private static Int2ObjectOpenHashMap<Series> changesOf(int thread, Timeline timeline, Trace trace) {
        Header header = trace.definitions().header();
        Int2ObjectOpenHashMap<Series> byCpu = new Int2ObjectOpenHashMap<>(2);
        long[] change = {0, thread, 0, 0};
        IntConsumer addTo = cpu -> {
            if (cpu > 0 && cpu <= header.cpus()) {
                byCpu.computeIfAbsent(cpu - 1, (IntFunction<Series>) unused -> newSeries(trace.context()))
                        .add(change);
            }
        };
        for (int before = 0; ; timeline.next()) {
            change[TIME] = timeline.begin;
            change[VALUE] = StoredTimeline.packed(timeline.value);
            change[LEAVES] = 1;
            addTo.accept(before == timeline.cpu ? 0 : before);
            change[LEAVES] = 0;
            addTo.accept(timeline.cpu);
            before = timeline.cpu;
            if (timeline.end >= header.endTime()) {
                return byCpu;
            }
        }
    }

    private static void write(Tuples changes, Chain timeline) {
        StoredTimeline.Writer out = new StoredTimeline.Writer(timeline, Integer.MAX_VALUE);
        long holder = -1;
        long[] change = changes.next();
        if (change == null || change[TIME] > 0) {
            out.add(0, 0);
        }
        for (; change != null; change = changes.next()) {
            if (change[LEAVES] == 0) {
                holder = change[THREAD];
                out.add(change[TIME], StoredTimeline.unpacked(change[VALUE]));
            } else if (holder == change[THREAD]) {
                out.add(change[TIME], 0);
            }
        }
        out.finish();
    }
}
