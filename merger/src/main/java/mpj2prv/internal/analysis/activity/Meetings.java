package mpj2prv.internal.analysis.activity;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.stream.IntStream;
import mpj2prv.internal.runtime.ranks.Ranks;
import mpj2prv.internal.runtime.store.Tuples;
import mpj2prv.internal.trace.CallKind;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.Records;
import mpj2prv.internal.trace.clocks.Clocks;
import mpj2prv.internal.trace.clocks.Drift;

/**
 * The collectives at which all tasks meet: the barriers and all-to-all exchanges of the whole world. Nothing that happens before a
 * meeting can hold a task up after it, so the replay can be cut there. All tasks also leave a meeting at about one time, which shows their clocks' offsets.
 */
public final class Meetings {
    private static final int SAMPLES = 64;

    /** The number of meetings, or 0 unless each task has one thread that calls MPI, and all have the same meetings from MPI_Init on. */
    public final long count;

    private final Activity activity;
    private final List<ThreadLog> callers;

    /** All ranks call this together. */
    Meetings(Activity activity) {
        this.activity = activity;
        callers = activity.ownLogs().stream().filter(log -> log.times.calls > 0).toList();
        Header header = activity.scope.header;
        Ranks ranks = activity.context.ranks();
        BitSet threads = activity.workforce().callers;
        boolean isRegular = threads.cardinality() == header.tasks()
                && threads.stream().map(header::taskOf).distinct().count() == header.tasks();
        LongSummaryStatistics counts = callers.stream()
                .mapToLong(log -> log.times.endOfInit > 0 ? log.meetingCount : 0)
                .summaryStatistics();
        long most = ranks.max(counts.getMax());
        count = -ranks.max(-counts.getMin()) == most && isRegular ? most : 0;
    }

    /** The ids of the communicators that hold all tasks of the trace. */
    public static LongSet worldsOf(Header header) {
        return LongOpenHashSet.toSet(header.communicators().stream()
                .filter(group -> header.applications() == 1
                        && group.tasks().size() == header.tasks()
                        && group.tasks()
                                        .intStream()
                                        .filter(task -> task >= 1 && task <= header.tasks())
                                        .distinct()
                                        .count()
                                == header.tasks())
                .mapToLong(Header.Communicator::id));
    }

    /** {@code detail} is that of the call's step. */
    public static boolean isMeeting(CallKind kind, long detail, LongSet worlds) {
        return (kind == CallKind.BARRIER || (kind == CallKind.EXCHANGE && (detail & Steps.RECEIVES_NOTHING) == 0))
                && worlds.contains(detail >>> Steps.FLAG_BITS);
    }

    /** The entry and the exit of so many of the thread's meetings, evenly spread. There must be at least as many. */
    public long[][] choose(ThreadLog log, int wanted) {
        long[][] chosen = new long[wanted][];
        Tuples all = log.read(ThreadLog.Track.MEETINGS);
        for (long number = 1, found = 0; found < wanted; number++) {
            long[] meeting = all.next();
            if (number == (found + 1) * (count + 1) / (wanted + 1)) {
                chosen[(int) found++] = meeting.clone();
            }
        }
        return chosen;
    }

    /** Estimates the clocks, if some task leaves a meeting before another has entered it. All ranks call this together. */
    Clocks clocks() {
        int samples = (int) Math.min(SAMPLES, count);
        if (samples == 0) {
            return Clocks.AGREEING;
        }
        List<long[][]> sampled = Arrays.asList(new long[callers.size()][][]);
        activity.context
                .workers()
                .forEach(callers.size(), (worker, caller) -> sampled.set(caller, choose(callers.get(caller), samples)));
        long before = contradiction(sampled, samples, Clocks.AGREEING);
        if (before == 0) {
            return Clocks.AGREEING;
        }
        Header header = activity.scope.header;
        Ranks ranks = activity.context.ranks();
        long[] exits = new long[samples];
        if (!callers.isEmpty() && header.taskOf(callers.get(0).thread) == 0) {
            Arrays.setAll(exits, i -> sampled.get(0)[i][1]);
        }
        long[] ofFirstTask = ranks.reduce(exits, Math::max);
        List<Drift> drifts = new ArrayList<>(
                sampled.stream().map(own -> drift(own, ofFirstTask)).toList());
        ranks.sendToRoot(drifts, drifts::addAll);
        Clocks estimate = ranks.share(() -> new Clocks(drifts.toArray(Drift[]::new)));
        return 2 * contradiction(sampled, samples, estimate) < before ? estimate : Clocks.AGREEING;
    }

    /** By how much the first exits come before the last entries, in all. */
    private long contradiction(List<long[][]> sampled, int samples, Clocks clocks) {
        // The latest entries, and then the negated earliest exits.
        long[] extremes = new long[2 * samples];
        Arrays.fill(extremes, -Records.MAX_TIME);
        for (int caller = 0; caller < callers.size(); caller++) {
            int task = activity.scope.header.taskOf(callers.get(caller).thread);
            for (int i = 0; i < samples; i++) {
                long[] meeting = sampled.get(caller)[i];
                long offset = clocks.offset(task, meeting[0]);
                extremes[i] = Math.max(extremes[i], meeting[0] - offset);
                extremes[samples + i] = Math.max(extremes[samples + i], offset - meeting[1]);
            }
        }
        long[] all = activity.context.ranks().reduce(extremes, Math::max);
        return IntStream.range(0, samples)
                .mapToLong(i -> Math.max(0, all[i] + all[samples + i]))
                .sum();
    }

    /** A line through the median differences of the exits in the run's two halves. Medians ignore the odd exit that was held up. */
    private static Drift drift(long[][] own, long[] ofFirstTask) {
        int half = own.length < SAMPLES / 8 ? 0 : own.length / 2;
        long late = medianDifference(own, ofFirstTask, half, own.length);
        long lateTime = ofFirstTask[(half + own.length) / 2];
        long span = lateTime - ofFirstTask[half / 2];
        double rate = half == 0 || span <= 0
                ? 0
                : (double) (late - medianDifference(own, ofFirstTask, 0, half)) / (double) span;
        return new Drift((double) late - rate * (double) lateTime, rate);
    }

    private static long medianDifference(long[][] own, long[] ofFirstTask, int from, int to) {
        return IntStream.range(from, to)
                .mapToLong(i -> own[i][1] - ofFirstTask[i])
                .sorted()
                .toArray()[(to - from) / 2];
    }
}
