package mpj2prv.internal.analysis.iterations;

import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import mpj2prv.internal.analysis.activity.Activity;
import mpj2prv.internal.analysis.activity.Recorder;
import mpj2prv.internal.analysis.activity.Scope;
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
    public static final Iterations NONE = new Iterations(LongList.of(), 1, false);

    /** When each begins, and then when the last ends. */
    private final LongList bounds;

    private final int first;
    private final boolean marked;

    private Iterations(LongList bounds, int first, boolean marked) {
        this.bounds = bounds;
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
        Ranks ranks = activity.context.ranks();
        if (byMarker) {
            Optional<Recorder> fold = activity.folds().stream().min(Comparator.comparingInt(some -> some.markedThread));
            int thread = fold.map(some -> some.markedThread).orElse(Integer.MAX_VALUE);
            boolean isFirst = thread == -ranks.max(-thread) && thread != Integer.MAX_VALUE;
            return share(ranks, isFirst ? ofMarkers(fold.orElseThrow(), activity) : LongList.of(), true);
        }
        // The first task often has duties of its own, so one from the middle is asked first.
        int[] tasks = activity.scope.tasks();
        for (int task :
                IntStream.of(tasks[tasks.length / 2], tasks[0]).distinct().toArray()) {
            LongList bounds = activity.logOf(activity.scope.header.firstThreadOf(task))
                    .map(log -> ofPattern(log, activity))
                    .orElse(LongList.of());
            Iterations found = share(ranks, bounds, false);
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
    private static LongList ofMarkers(Recorder fold, Activity activity) {
        LongList bounds = new LongArrayList();
        fold.markers.longStream().filter(time -> time >= 0).sorted().forEach(bounds::add);
        ThreadTimes times = activity.logOf(fold.markedThread).orElseThrow().times;
        long last = fold.markers.topLong();
        long end = last < 0 ? ~last : times.beginOfFinalize > last ? times.beginOfFinalize : times.lastTime;
        if (!bounds.isEmpty()) {
            bounds.add(Math.max(end, bounds.getLong(bounds.size() - 1)));
        }
        return bounds;
    }

    /** At most one rank has any. */
    private static Iterations share(Ranks ranks, LongList bounds, boolean marked) {
        Packer own = new Packer();
        bounds.forEach((long time) -> own.putLong(time));
        LongList all = new LongArrayList();
        for (Unpacker in = ranks.allGather(own); in.hasMore(); ) {
            all.add(in.getLong());
        }
        return new Iterations(all, 1, marked);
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
        return new Iterations(bounds.subList(from, end), first + from, marked);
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

    /** Their numbers, from the fastest to the slowest. */
    public int[] byTime() {
        int[] numbers = IntStream.rangeClosed(first, last()).toArray();
        IntArrays.mergeSort(numbers, (a, b) -> Long.compare(time(a), time(b)));
        return numbers;
    }

    /** The time from the first's begin to the last's end; none if there is no iteration. */
    public Scope repeatingPart(Scope scope) {
        return count() == 0 ? scope.during(0, 0) : scope.during(begin(first), end(last()));
    }
}
