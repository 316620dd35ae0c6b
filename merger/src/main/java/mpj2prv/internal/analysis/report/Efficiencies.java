package mpj2prv.internal.analysis.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import mpj2prv.internal.analysis.activity.Scope;
import mpj2prv.internal.analysis.activity.ThreadTimes;
import mpj2prv.internal.runtime.numbers.Units;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.segments.Facts;

/** Works out the efficiencies from the threads' times, and decides which threads and which time count. */
final class Efficiencies {

    private final Scope scope;
    private final Header header;
    private final ThreadTimes[] times;
    private final double elapsed;
    private final List<String> notes;

    /** For each task that counts, its threads on a CPU. */
    private final List<int[]> tasks = new ArrayList<>();

    private final int threads;
    private final boolean hasGaps;

    /** Adds to {@code notes} what it leaves out. */
    Efficiencies(Scope scope, Facts facts, ThreadTimes[] times, long elapsed, List<String> notes) {
        this.scope = scope;
        this.times = times;
        this.elapsed = (double) elapsed;
        this.notes = notes;
        header = scope.header;
        for (int task : scope.tasks()) {
            int first = header.firstThreadOf(task);
            tasks.add(IntStream.range(first, first + header.threadsOf(task))
                    .filter(facts::isCpuThread)
                    .toArray());
        }
        noteStreams(facts);
        long absent = (long) scope.threads().length
                - counted().length
                - Arrays.stream(scope.threads()).filter(facts::isStream).count();
        if (absent > 0) {
            notes.add("The efficiencies leave out " + Words.counted(absent, "thread")
                    + " that the program never created.");
        }
        leaveOut(task -> Arrays.stream(task).noneMatch(facts::hasStates), "no states");
        double best = tasks.stream().mapToDouble(this::traced).max().orElse(0);
        leaveOut(
                task -> traced(task) <= Facts.LEAST_TRACED * best && times[task[0]].untraced > 0,
                "tracing off nearly throughout");
        threads = counted().length;
        long longestGap =
                tasks.stream().mapToLong(task -> times[task[0]].untraced).max().orElse(0);
        hasGaps = longestGap > 0;
        if (hasGaps) {
            notes.add("Tracing was off, or its records were overwritten, for up to " + Units.time(longestGap)
                    + ". The efficiencies are those of each task's traced time.");
        }
    }

    private int[] counted() {
        return tasks.stream().flatMapToInt(Arrays::stream).toArray();
    }

    private void noteStreams(Facts facts) {
        DoubleSummaryStatistics busy = Arrays.stream(scope.threads())
                .filter(facts::isStream)
                .mapToDouble(thread -> times[thread].useful / elapsed)
                .summaryStatistics();
        if (busy.getCount() > 0 && elapsed > 0) {
            notes.add("The efficiencies leave out " + Words.counted(busy.getCount(), "GPU stream")
                    + ", busy with kernels for " + Words.percent(busy.getAverage()) + " of the time on average.");
        }
    }

    private void leaveOut(Predicate<int[]> test, String reason) {
        int before = tasks.size();
        tasks.removeIf(test);
        if (tasks.isEmpty() && before > 0) {
            notes.add("There is no efficiency: all tasks have " + reason + ".");
        } else if (tasks.size() < before) {
            notes.add("The efficiencies leave out " + Words.counted(before - tasks.size(), "task") + " with " + reason
                    + ".");
        }
    }

    private double traced(int[] task) {
        return Math.max(0, elapsed - (double) times[task[0]].untraced);
    }

    /** Whether all the time of the tasks that count was traced, call by call. */
    boolean isWhole() {
        return !hasGaps && Arrays.stream(counted()).noneMatch(thread -> times[thread].inBursts);
    }

    /** The number of threads that count. */
    int threads() {
        return threads;
    }

    Report.Useful useful() {
        int[] chosen = threads == 0 ? scope.threads() : counted();
        double total = 0;
        int most = chosen[0];
        int least = chosen[0];
        for (int thread : chosen) {
            total += (double) times[thread].useful;
            most = times[thread].useful > times[most].useful ? thread : most;
            least = times[thread].useful < times[least].useful ? thread : least;
        }
        return new Report.Useful(
                chosen.length,
                total,
                (double) times[most].useful,
                header.threadName(most),
                (double) times[least].useful,
                header.threadName(least));
    }

    /** Scales a time up to the whole scope, assuming that the task's untraced time was like its traced time. */
    private double scaled(int[] task, double time) {
        return times[task[0]].untraced == 0 ? time : time * Efficiency.ratio(elapsed, traced(task));
    }

    Efficiency overall(OptionalLong ideal) {
        return of(thread -> thread.useful, ThreadTimes::outsideMpi, elapsed, ideal);
    }

    Efficiency repeating(long length, OptionalLong ideal) {
        return hasGaps
                ? Efficiency.UNKNOWN
                : of(thread -> thread.usefulRepeating, thread -> thread.outsideMpiRepeating, (double) length, ideal);
    }

    private Efficiency of(
            ToLongFunction<ThreadTimes> useful,
            ToLongFunction<ThreadTimes> outsideMpi,
            double length,
            OptionalLong ideal) {
        double total = 0;
        double most = 0;
        double mostReplayed = 0;
        for (int[] task : tasks) {
            for (int thread : task) {
                double time = scaled(task, (double) useful.applyAsLong(times[thread]));
                total += time;
                most = Math.max(most, time);
            }
            mostReplayed = Math.max(mostReplayed, (double) outsideMpi.applyAsLong(times[task[0]]));
        }
        // As in BasicAnalysis, a replay takes all time outside MPI for useful. With threads, much of that is not.
        double replayed = threads == tasks.size() ? mostReplayed : most;
        return threads == 0 ? Efficiency.UNKNOWN : Efficiency.of(total / threads, most, length, over(replayed, ideal));
    }

    private static double over(double time, OptionalLong ideal) {
        return ideal.isPresent() ? Efficiency.ratio(time, (double) ideal.getAsLong()) : Double.NaN;
    }

    Report.Factors factors(Efficiency overall, OptionalLong ideal) {
        double serial = 0;
        double work = 0;
        for (int[] task : tasks) {
            if (task.length > 1 && times[task[0]].regions > 0) {
                serial += (double) times[task[0]].serial;
                work += (double) times[task[0]].useful;
            }
        }
        boolean usesMpi = Arrays.stream(counted()).anyMatch(thread -> times[thread].calls > 0);
        boolean inBursts = Arrays.stream(counted()).anyMatch(thread -> times[thread].inBursts);
        Optional<Efficiency> mpi = tasks.size() > 1 && threads > tasks.size() && usesMpi && !inBursts
                ? Optional.of(ofMpi(ideal))
                : Optional.empty();
        return new Report.Factors(mpi, mpi.map(overall::without), Efficiency.ratio(serial, work));
    }

    private Efficiency ofMpi(OptionalLong ideal) {
        double total = 0;
        double most = 0;
        for (int[] task : tasks) {
            double outside = scaled(task, outsideMpi(task));
            total += outside * task.length;
            most = Math.max(most, outside);
        }
        return Efficiency.of(total / threads, most, elapsed, over(most, ideal));
    }

    /** The time in which a task is useful as MPI sees it: its first thread is active and not in a call. If other threads call MPI too, a call inside a parallel region counts only for its own thread. */
    private double outsideMpi(int[] task) {
        ThreadTimes first = times[task[0]];
        double ofOthers = Arrays.stream(task)
                .skip(1)
                .mapToDouble(thread -> (double) times[thread].inMpi)
                .sum();
        double alone = ofOthers == 0 ? (double) first.inMpi : first.regions > 0 ? (double) first.inMpiAlone : 0;
        double shared = (ofOthers + (double) first.inMpi - alone) / task.length;
        return Math.max(0, (double) (first.active - first.untraced) - alone - shared);
    }
}
