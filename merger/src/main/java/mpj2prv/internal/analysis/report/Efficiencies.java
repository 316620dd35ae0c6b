package mpj2prv.internal.analysis.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import mpj2prv.internal.analysis.activity.Activity;
import mpj2prv.internal.analysis.activity.ThreadTimes;
import mpj2prv.internal.analysis.activity.TimeSums;
import mpj2prv.internal.analysis.activity.Workforce;
import mpj2prv.internal.analysis.replay.IdealClocks;
import mpj2prv.internal.runtime.numbers.Units;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.segments.Facts;

/** Works out the efficiencies of one span of time from the threads' sums within it, and decides which threads and which time count. */
final class Efficiencies {
    /** What it leaves out. */
    final List<String> notes = new ArrayList<>();

    private final Activity activity;
    private final Header header;
    private final ThreadTimes[] times;
    private final Function<ThreadTimes, TimeSums> span;
    private final double elapsed;

    /** For each task that counts, its threads that do. */
    private final List<int[]> tasks = new ArrayList<>();

    private final int threads;
    private final boolean hasGaps;

    Efficiencies(Activity activity, ThreadTimes[] times, Function<ThreadTimes, TimeSums> span, long elapsed) {
        this.activity = activity;
        this.times = times;
        this.span = span;
        this.elapsed = (double) elapsed;
        header = activity.scope.header;
        Workforce workforce = activity.workforce();
        for (int task : activity.scope.tasks()) {
            tasks.add(IntStream.range(header.firstThreadOf(task), header.firstThreadOf(task + 1))
                    .filter(thread -> workforce.works(thread, times[thread]))
                    .toArray());
        }
        noteOtherThreads();
        leaveOut(task -> task.length == 0, workforce.worksInTasks ? "no task of the runtime" : "no states");
        double best = tasks.stream().mapToDouble(this::traced).max().orElse(0);
        leaveOut(
                task -> traced(task) <= Facts.LEAST_TRACED * best && sums(task[0]).untraced > 0,
                "tracing off nearly throughout");
        if (workforce.hasUnknownRuntime) {
            tasks.clear();
            notes.add(
                    "There is no efficiency: all threads are always Running, as under a task runtime whose events are not known here."
                            + " Give the event type of its tasks to -by; mpj2prv inspect lists the types.");
        }
        threads = counted().length;
        long longestGap =
                tasks.stream().mapToLong(task -> sums(task[0]).untraced).max().orElse(0);
        hasGaps = longestGap > 0;
        if (hasGaps) {
            notes.add("Tracing was off, or its records were overwritten, for up to " + Units.time(longestGap)
                    + ". The efficiencies are those of each task's traced time.");
        }
    }

    private TimeSums sums(int thread) {
        return span.apply(times[thread]);
    }

    private int[] counted() {
        return tasks.stream().flatMapToInt(Arrays::stream).toArray();
    }

    private void noteOtherThreads() {
        int[] all = activity.scope.threads();
        Facts facts = activity.facts;
        long streams = Arrays.stream(all).filter(facts::isStream).count();
        if (streams > 0) {
            notes.add("The efficiencies of the hosts leave out " + Words.counted(streams, "GPU stream") + ".");
        }
        long absent =
                Arrays.stream(all).filter(thread -> !facts.isCpuThread(thread)).count() - streams;
        if (absent > 0) {
            notes.add("The efficiencies leave out " + Words.counted(absent, "thread")
                    + " that the program never created.");
        }
        if (activity.workforce().worksInTasks) {
            long idle = all.length - streams - absent - counted().length;
            notes.add("The runtime keeps its threads Running, so only the time in its tasks counts as useful."
                    + (idle == 0
                            ? ""
                            : " That leaves out " + Words.counted(idle, "thread")
                                    + " without any task, as the runtime's own are."));
        } else if (Arrays.stream(times).anyMatch(own -> own.worksBetweenCalls)) {
            notes.add(
                    "The hosts have no states, so all their time outside calls of MPI and of the GPU counts as useful.");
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
        return Math.max(0, elapsed - (double) sums(task[0]).untraced);
    }

    /** Whether all the time of the tasks that count was traced, call by call. */
    boolean isWhole() {
        return !hasGaps && Arrays.stream(counted()).noneMatch(thread -> times[thread].inBursts);
    }

    Report.Useful useful() {
        int[] chosen = threads == 0 ? activity.scope.threads() : counted();
        double total = 0;
        int most = chosen[0];
        int least = chosen[0];
        for (int thread : chosen) {
            total += (double) sums(thread).useful;
            most = sums(thread).useful > sums(most).useful ? thread : most;
            least = sums(thread).useful < sums(least).useful ? thread : least;
        }
        return new Report.Useful(
                chosen.length,
                total,
                (double) sums(most).useful,
                header.threadName(most),
                (double) sums(least).useful,
                header.threadName(least));
    }

    /** Scales a time up to the whole span, assuming that the task's untraced time was like its traced time. */
    private double scaled(int[] task, double time) {
        return sums(task[0]).untraced == 0 ? time : time * Efficiency.ratio(elapsed, traced(task));
    }

    Efficiency overall(Optional<IdealClocks.Times> ideal) {
        double total = 0;
        double most = 0;
        double mostOutsideMpi = 0;
        for (int[] task : tasks) {
            for (int thread : task) {
                double time = scaled(task, (double) sums(thread).useful);
                total += time;
                most = Math.max(most, time);
            }
            mostOutsideMpi = Math.max(mostOutsideMpi, (double) sums(task[0]).outsideMpi());
        }
        Efficiency basic = threads == 0 ? Efficiency.UNKNOWN : Efficiency.of(total / threads, most, elapsed);
        if (ideal.isEmpty() || threads == 0) {
            return basic;
        }
        // BasicAnalysis takes all time outside MPI for useful. With threads, much of that is not.
        return activity.followsDimemas
                ? basic.splitBy(Efficiency.ratio(threads == tasks.size() ? mostOutsideMpi : most, (double)
                        ideal.get().network()))
                : basic.split(most, elapsed, ideal.get());
    }

    Report.Factors factors(Efficiency overall, Optional<IdealClocks.Times> ideal) {
        double serial = 0;
        double work = 0;
        for (int[] task : tasks) {
            if (task.length > 1 && times[task[0]].regions > 0) {
                serial += (double) sums(task[0]).serial;
                work += (double) sums(task[0]).useful;
            }
        }
        boolean usesMpi = Arrays.stream(counted()).anyMatch(thread -> times[thread].calls > 0);
        boolean inBursts = Arrays.stream(counted()).anyMatch(thread -> times[thread].inBursts);
        Optional<Efficiency> mpi =
                tasks.size() > 1 && hasTeams() && usesMpi && !inBursts ? Optional.of(ofMpi(ideal)) : Optional.empty();
        return new Report.Factors(mpi, mpi.map(overall::without), Efficiency.ratio(serial, work));
    }

    /** Whether some task counts with several threads. */
    boolean hasTeams() {
        return threads > tasks.size();
    }

    /** The useful time over the time outside MPI. */
    double usefulOutsideMpi() {
        return Efficiency.ratio(
                useful().total(),
                Arrays.stream(counted())
                        .mapToDouble(thread -> (double) sums(thread).outsideMpi())
                        .sum());
    }

    private Efficiency ofMpi(Optional<IdealClocks.Times> ideal) {
        double total = 0;
        double most = 0;
        for (int[] task : tasks) {
            double outside = scaled(task, outsideMpi(task));
            total += outside * task.length;
            most = Math.max(most, outside);
        }
        Efficiency basic = Efficiency.of(total / threads, most, elapsed);
        return ideal.isEmpty()
                ? basic
                : basic.splitBy(Efficiency.ratio(
                        most, Math.min(elapsed, (double) ideal.get().network())));
    }

    /** The time in which a task is useful as MPI sees it: its first thread is active and not in a call. If other threads call MPI too, a call inside a parallel region counts only for its own thread. */
    private double outsideMpi(int[] task) {
        TimeSums first = sums(task[0]);
        double ofOthers = Arrays.stream(task)
                .skip(1)
                .mapToDouble(thread -> (double) sums(thread).inMpi)
                .sum();
        double alone =
                ofOthers == 0 ? (double) first.inMpi : times[task[0]].regions > 0 ? (double) first.inMpiAlone : 0;
        double shared = (ofOthers + (double) first.inMpi - alone) / task.length;
        return Math.max(0, (double) (first.active - first.untraced) - alone - shared);
    }
}
