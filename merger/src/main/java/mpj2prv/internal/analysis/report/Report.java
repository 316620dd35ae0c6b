package mpj2prv.internal.analysis.report;

import java.util.List;
import java.util.Optional;

/**
 * The figures of one trace, or of a part of it. Times are nanoseconds. Sums are doubles, because over a million
 * threads they outgrow a long; a ratio that is undefined is NaN.
 *
 * @param factors of a run with several tasks and more threads than tasks
 * @param states by falling time
 * @param calls MPI calls by falling time
 */
public record Report(
        String trace,
        long from,
        long to,
        int tasks,
        int threads,
        Useful useful,
        Efficiency efficiency,
        Optional<Factors> factors,
        Counters counters,
        List<StateTime> states,
        List<CallTime> calls,
        Lateness lateSenders,
        Lateness lateReceivers,
        Messages messages) {

    /** Time in the state Running: of all threads, and of the two extremes. */
    public record Useful(double total, double most, String mostThread, double least, String leastThread) {}

    public record Factors(Efficiency mpi, Efficiency openMp) {}

    /** Counted during useful time; both are 0 if the trace lacks either. */
    public record Counters(double instructions, double cycles) {
        public double ipc() {
            return Efficiency.ratio(instructions, cycles);
        }
    }

    public record StateTime(int state, String name, double time) {}

    public record CallTime(String name, long count, double time) {}

    /** MPI calls that waited for a partner, and the tasks that caused most of that. */
    public record Lateness(long calls, double time, List<Culprit> culprits) {}

    public record Culprit(String task, double time) {}

    /** {@code backwards} counts messages that arrive before they are sent. */
    public record Messages(long count, double bytes, long backwards, List<SizeClass> sizes, List<Pair> heaviestPairs) {}

    /** The messages of {@code least} to {@code most} bytes. */
    public record SizeClass(long least, long most, long count, double bytes) {}

    public record Pair(String sender, String receiver, long count, double bytes) {}

    public long elapsed() {
        return to - from;
    }

    /** What the shares of states and calls refer to. */
    public double threadTime() {
        return (double) elapsed() * threads;
    }
}
