package mpj2prv.internal.analysis.iterations;

import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.IntStream;
import mpj2prv.internal.analysis.activity.Activity;
import mpj2prv.internal.analysis.activity.Recorder;
import mpj2prv.internal.analysis.activity.Scope;
import mpj2prv.internal.analysis.activity.Stretches;
import mpj2prv.internal.analysis.activity.ThreadLog;
import mpj2prv.internal.analysis.activity.ThreadTimes;
import mpj2prv.internal.analysis.activity.Vocabulary;
import mpj2prv.internal.runtime.base.NumberRanges;
import mpj2prv.internal.runtime.base.Packer;
import mpj2prv.internal.runtime.base.Unpacker;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.ranks.Ranks;
import mpj2prv.internal.trace.MergedTrace;

/** The iterations of a run, as one of its threads went through them. They are numbered from 1 through the whole run. */
public final class Iterations {
    public static final Iterations NONE = new Iterations(LongList.of(), new BitSet(), 1, false);

    /** When each begins, and then when the last ends. */
    private final LongList bounds;

    /** By number: tracing was off during it, which may have hidden where others began. */
    private final BitSet interrupted;

    private final int first;
    private final boolean marked;

    private Iterations(LongList bounds, BitSet interrupted, int first, boolean marked) {
        this.bounds = bounds;
        this.interrupted = interrupted;
        this.first = first;
        this.marked = marked;
    }

    /** Reads the trace just for this. All ranks call this together, and get the same. */
    public static Iterations of(MergedTrace trace, OptionalInt marker, RankContext context) {
        Scope whole = new Scope(trace.definitions().header(), 0, Long.MAX_VALUE, new NumberRanges());
        Activity activity =
                Activity.read(trace, whole, new Vocabulary(trace.definitions(), List.of(), marker), context);
        Iterations found = find(activity, marker.isPresent());
        activity.release();
        return found;
    }

    /** By the marker if the vocabulary has one, or else by the pattern. All ranks call this together, and get the same. */
    public static Iterations find(Activity activity, boolean byMarker) {
        if (byMarker) {
            Ranks ranks = activity.context.ranks();
            Optional<Recorder> fold = activity.folds().stream().min(Comparator.comparingInt(some -> some.markedThread));
            int thread = fold.map(some -> some.markedThread).orElse(Integer.MAX_VALUE);
            int marked = (int) -ranks.max(-thread);
            return marked == Integer.MAX_VALUE
                    ? NONE
                    : share(activity, marked, log -> ofMarkers(fold.orElseThrow(), log.times), true);
        }
        // The first task often has duties of its own, so one from the middle is asked first.
        int[] tasks = activity.scope.tasks();
        for (int task :
                IntStream.of(tasks[tasks.length / 2], tasks[0]).distinct().toArray()) {
            Iterations found =
                    share(activity, activity.scope.header.firstThreadOf(task), log -> ofPattern(log, activity), false);
            if (found.count() > 0) {
                return found;
            }
        }
        return NONE;
    }

    private static LongList ofPattern(ThreadLog log, Activity activity) {
        CallSequence sequence = new CallSequence(log, activity.context);
        LongList bounds = CallPattern.bounds(sequence);
        sequence.release();
        return bounds;
    }

    /** Each value but 0 begins one. The last ends at a 0 or, without that, with the program's work. */
    private static LongList ofMarkers(Recorder fold, ThreadTimes times) {
        LongList bounds = new LongArrayList();
        fold.markers.longStream().filter(time -> time >= 0).sorted().forEach(bounds::add);
        long last = fold.markers.topLong();
        long end = last < 0 ? ~last : times.beginOfFinalize > last ? times.beginOfFinalize : times.lastTime;
        if (!bounds.isEmpty()) {
            bounds.add(Math.max(end, bounds.getLong(bounds.size() - 1)));
        }
        return bounds;
    }

    /** The rank that has the thread finds its bounds, and tells the others. */
    private static Iterations share(
            Activity activity, int thread, Function<ThreadLog, LongList> finder, boolean marked) {
        Packer own = new Packer();
        activity.logOf(thread).ifPresent(log -> {
            LongList bounds = finder.apply(log);
            Stretches untraced = log.untraced();
            for (int i = 0; i < bounds.size(); i++) {
                long end = bounds.getLong(i);
                own.putBoolean(i > 0 && untraced.overlap(bounds.getLong(i - 1), end) > 0)
                        .putLong(end);
            }
        });
        LongList all = new LongArrayList();
        BitSet interrupted = new BitSet();
        for (Unpacker in = activity.context.ranks().allGather(own); in.hasMore(); ) {
            interrupted.set(all.size(), in.getBoolean());
            all.add(in.getLong());
        }
        return new Iterations(all, interrupted, 1, marked);
    }

    /** Those that lie wholly within the scope. */
    public Iterations within(Scope scope) {
        int from = 0;
        int end = bounds.size();
        while (from < end && bounds.getLong(from) < scope.from) {
            from++;
        }
        while (end > from && bounds.getLong(end - 1) > scope.to) {
            end--;
        }
        return new Iterations(bounds.subList(from, end), interrupted, first + from, marked);
    }

    public boolean isMarked() {
        return marked;
    }

    public int count() {
        return Math.max(0, bounds.size() - 1);
    }

    public int first() {
        return first;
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

    /** How many of them tracing was off in. */
    public int countInterrupted() {
        return interrupted.get(first, last() + 1).cardinality();
    }

    /** Their numbers, from the fastest to the slowest. Interrupted ones are left out, unless there are no others. */
    public int[] byTime() {
        boolean keepsAll = countInterrupted() == count();
        int[] numbers = IntStream.rangeClosed(first, last())
                .filter(number -> keepsAll || !interrupted.get(number))
                .toArray();
        IntArrays.mergeSort(numbers, (a, b) -> Long.compare(time(a), time(b)));
        return numbers;
    }

    /** The time from the first's begin to the last's end; none if there is no iteration. */
    public Scope repeatingPart(Scope scope) {
        return count() == 0 ? scope.during(0, 0) : scope.during(begin(first), end(last()));
    }
}
