package mpj2prv.internal.analysis.iterations;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.IntStream;
import mpj2prv.internal.analysis.activity.Activity;
import mpj2prv.internal.analysis.activity.Scope;
import mpj2prv.internal.analysis.activity.Stretches;
import mpj2prv.internal.analysis.activity.ThreadLog;
import mpj2prv.internal.analysis.activity.Vocabulary;
import mpj2prv.internal.runtime.numbers.NumberRanges;
import mpj2prv.internal.runtime.ranks.Ranks;
import mpj2prv.internal.runtime.store.TupleSorter;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.Needs;
import mpj2prv.internal.trace.clocks.Clocks;
import mpj2prv.internal.trace.segments.Trace;

/** The iterations of a run, as one of its threads went through them. They are numbered from 1 through the whole run.
 *
 * @param bounds the begin of each iteration, followed by the end of the last
 * @param interrupted the iterations during which tracing was off; each may really be several
 * @param calls on rank 0, how often the usual iteration makes each call or enters each region; empty for marked ones
 */
public record Iterations(LongList bounds, BitSet interrupted, int first, boolean isMarked, Map<String, Integer> calls) {
    public static final Iterations NONE = new Iterations(LongList.of(), new BitSet(), 1, false, Map.of());

    /**
     * Finds the iterations in a pass of its own over the trace. All ranks call this together, and get the same result.
     */
    public static Iterations of(Trace trace, OptionalInt marker) {
        Header header = trace.definitions().header();
        Scope whole = new Scope(header, 0, Long.MAX_VALUE, new NumberRanges().chooseTasks(header.tasks()));
        Activity activity = Activity.read(
                trace,
                new Activity.Request(whole, new Vocabulary(trace.definitions(), List.of()), false, false, false),
                Clocks.AGREEING,
                false);
        Iterations found = find(trace, activity, marker);
        activity.release();
        return found;
    }

    /** Finds the iterations by the marker if there is one, and else by the pattern of the calls. All ranks call this together, and get the same result. */
    public static Iterations find(Trace trace, Activity activity, OptionalInt marker) {
        if (marker.isPresent()) {
            int type = marker.getAsInt();
            Optional<MarkerEvents> own = trace
                    .dealByTask(
                            Needs.only(other -> other == type).ofTasks(activity.scope::hasTask),
                            () -> new MarkerEvents(type, activity.scope))
                    .stream()
                    .min(Comparator.comparingInt(events -> events.thread));
            int thread = own.map(events -> events.thread).orElse(MarkerEvents.NO_THREAD);
            int marked = (int) -activity.context.ranks().max(-thread);
            return marked == MarkerEvents.NO_THREAD
                    ? NONE
                    : share(
                            activity,
                            marked,
                            log -> new CallPattern.Loop(own.orElseThrow().bounds(log.times), Map.of()),
                            true);
        }
        // The first task often has duties of its own, so one from the middle is asked first.
        int[] tasks = activity.scope.tasks();
        for (int task :
                IntStream.of(tasks[tasks.length / 2], tasks[0]).distinct().toArray()) {
            Iterations found = share(
                    activity,
                    activity.scope.header.firstThreadOf(task),
                    log -> CallPattern.find(new CallSequence(log, activity)),
                    false);
            if (found.count() > 0) {
                return found;
            }
        }
        return NONE;
    }

    /** The rank that has the thread finds its bounds, and tells the others. */
    private static Iterations share(
            Activity activity, int thread, Function<ThreadLog, CallPattern.Loop> finder, boolean marked) {
        LongList bounds = new LongArrayList();
        BitSet interrupted = new BitSet();
        Map<String, Integer> calls = new LinkedHashMap<>();
        activity.logOf(thread).ifPresent(log -> {
            CallPattern.Loop loop = finder.apply(log);
            bounds.addAll(loop.bounds());
            calls.putAll(loop.calls());
            Stretches untraced = log.untraced();
            for (int i = 1; i < bounds.size(); i++) {
                interrupted.set(i, untraced.overlap(bounds.getLong(i - 1), bounds.getLong(i)) > 0);
            }
        });
        Ranks ranks = activity.context.ranks();
        ranks.sendToRoot(bounds, bounds::addAll);
        ranks.sendToRoot(calls, calls::putAll);
        return new Iterations(ranks.share(() -> bounds), ranks.union(interrupted), 1, marked, calls);
    }

    /** The iterations that lie wholly within the scope. */
    public Iterations within(Scope scope) {
        int from = 0;
        int end = bounds.size();
        while (from < end && bounds.getLong(from) < scope.from) {
            from++;
        }
        while (end > from && bounds.getLong(end - 1) > scope.to) {
            end--;
        }
        return new Iterations(bounds.subList(from, end), interrupted, first + from, isMarked, calls);
    }

    public int count() {
        return Math.max(0, bounds.size() - 1);
    }

    public int last() {
        return first + count() - 1;
    }

    public long begin(int number) {
        return bounds.getLong(number - first);
    }

    public long end(int number) {
        return begin(number + 1);
    }

    public long time(int number) {
        return end(number) - begin(number);
    }

    /** The number of iterations during which tracing was off. */
    public int countInterrupted() {
        return interrupted.get(first, last() + 1).cardinality();
    }

    /**
     * The iterations' numbers, from the fastest to the slowest. Interrupted ones are left out, unless there are no
     * others.
     */
    public int[] byTime() {
        boolean keepsAll = countInterrupted() == count();
        int[] numbers = IntStream.rangeClosed(first, last())
                .filter(number -> keepsAll || !interrupted.get(number))
                .toArray();
        long[] times = Arrays.stream(numbers).mapToLong(this::time).toArray();
        return Arrays.stream(TupleSorter.order(times, times.length, 1, 0, 1))
                .limit(times.length)
                .mapToInt(entry -> numbers[(int) entry])
                .toArray();
    }

    /** The time from the first iteration's begin to the last one's end. It is empty if there is no iteration. */
    public Scope repeatingPart(Scope scope) {
        return count() == 0 ? scope.during(0, 0) : scope.during(begin(first), end(last()));
    }
}
