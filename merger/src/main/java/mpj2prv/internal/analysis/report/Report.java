package mpj2prv.internal.analysis.report;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import mpj2prv.internal.analysis.activity.Largest;
import mpj2prv.internal.analysis.activity.MessageMatrix;
import mpj2prv.internal.analysis.activity.TimelineLink;
import mpj2prv.internal.analysis.iterations.Iterations;

/**
 * The figures of one trace, or of a part of it. Times are nanoseconds. Sums are doubles, because over a million
 * threads they outgrow a long; a ratio that is undefined is NaN.
 *
 * @param factors of a run with more threads than tasks
 * @param states by falling time
 * @param calls MPI calls by falling time
 * @param sizes present if the question needs them
 * @param notes what limits the figures, and why some are missing
 */
public record Report(
        String trace,
        long from,
        long to,
        int tasks,
        int threads,
        Useful useful,
        Efficiency efficiency,
        Factors factors,
        Counters counters,
        List<StateTime> states,
        List<CallTime> calls,
        Causes causes,
        Optional<Sizes> sizes,
        Optional<Repeating> iterations,
        Map<String, CodeTable> tables,
        Focus focus,
        List<Finding> findings,
        Optional<CodePaths> paths,
        Optional<MessageMatrix> matrix,
        List<String> notes,
        boolean hasFixedTimes) {

    /** The waits for messages are missing if the trace has no message lines, and the rest if the tasks' calls do not fit together. */
    public record Causes(
            Optional<Lateness> lateSenders,
            Optional<Lateness> lateReceivers,
            Optional<Lateness> collectiveWaits,
            OptionalLong idealTime,
            Optional<Critical> criticalPath) {}

    /** The critical path's time, by falling share of the tasks and of the code. */
    public record Critical(long time, List<Share> tasks, List<Share> code) {}

    /** {@code inFocus} is the part of the time that lies in the focus, and the link leads there. */
    public record Share(String name, long time, long inFocus, TimelineLink link) {}

    /** The iterations within the report's time, and the efficiency of that part. */
    public record Repeating(
            Iterations all, int fastest, int median, int slowest, Efficiency efficiency, OptionalLong idealTime) {}

    /** Useful time: of the threads that count, and of the two extremes. */
    public record Useful(int threads, double total, double most, String mostThread, double least, String leastThread) {}

    /** {@code serialFraction} is the part of the first threads' work that lies outside parallel regions. */
    public record Factors(Optional<Efficiency> mpi, Optional<Efficiency> threads, double serialFraction) {}

    /** Counted during useful time; both are 0 if the trace lacks either. */
    public record Counters(double instructions, double cycles) {
        public double ipc() {
            return Efficiency.ratio(instructions, cycles);
        }
    }

    public record StateTime(int state, String name, double time) {}

    public record CallTime(String name, long count, double time) {}

    /** MPI calls that waited for a partner, and the tasks that caused most of that. */
    public record Lateness(long calls, double time, List<Culprit> culprits, List<LateCall> lateCalls) {}

    /** The waits for one call site of one task. The link leads to that call. */
    public record LateCall(String task, String site, double time, long calls, TimelineLink link) {}

    /** A task that others waited for. {@code site} is the call at which it caused most waiting. */
    public record Culprit(String task, double time, String site, double siteTime) {}

    /** {@code bursts} are the stretches of useful work, by their length. */
    public record Sizes(Messages messages, List<SizeClass> bursts) {}

    /** {@code backwards} counts messages that arrive before they are sent. */
    public record Messages(long count, double bytes, long backwards, List<SizeClass> sizes, List<Pair> heaviestPairs) {}

    /** The messages of {@code least} to {@code most} bytes, or the bursts of so many nanoseconds. */
    public record SizeClass(long least, long most, long count, double total, Largest largest) {}

    public record Pair(String sender, String receiver, long count, double bytes, TimelineLink link) {}

    /** Like {@link #bursts}, only for a report that has its sizes. */
    public Messages messages() {
        return sizes.orElseThrow().messages;
    }

    public List<SizeClass> bursts() {
        return sizes.orElseThrow().bursts;
    }

    public long elapsed() {
        return to - from;
    }

    /** The elapsed time of all threads together. The shares of states and calls are parts of this. */
    public double threadTime() {
        return (double) elapsed() * threads;
    }
}
