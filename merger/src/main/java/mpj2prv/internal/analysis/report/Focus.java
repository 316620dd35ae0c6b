package mpj2prv.internal.analysis.report;

import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import mpj2prv.internal.analysis.account.Loss;
import mpj2prv.internal.analysis.activity.TimelineLink;

/**
 * The figures of the focus: the observed time from the end of MPI_Init to the begin of MPI_Finalize, or the range that was asked for.
 *
 * @param threadFactors present where a task has several threads
 * @param calls MPI calls by falling time; a poll's time includes the failed ones before it
 */
public record Focus(
        long from,
        long to,
        Account account,
        Report.Useful useful,
        Efficiency efficiency,
        Report.Factors factors,
        Optional<ThreadFactors> threadFactors,
        Report.Counters counters,
        OptionalLong idealTime,
        List<Work> calls,
        double offCpuInMpi,
        List<Work> fileAccesses,
        Optional<Gpus> gpus) {

    /** The useful time and the losses add up to the total exactly. The losses are sorted by falling time. */
    public record Account(BigInteger total, BigInteger useful, List<Lost> losses) {}

    public record Lost(Loss kind, BigInteger time, Optional<TimelineLink> link) {}

    /** The threads' parallel efficiency is the product of the other four. {@code other} is for I/O, a GPU, and what is unexplained. */
    public record ThreadFactors(double parallel, double serial, double balance, double scheduling, double other) {}

    /** The calls of one name: of MPI, of I/O at one site, or a GPU's kernel or copy. The link leads to the longest. */
    public record Work(String name, long count, double time, double bytes, List<String> files, TimelineLink link) {}

    /** Parallel efficiency is the product of the three that follow it. {@code offload} is the hosts' useful time over their time outside MPI. */
    public record Gpus(
            int count,
            double parallel,
            double loadBalance,
            double communication,
            double orchestration,
            double offload,
            List<Work> work) {}

    /** Whether the threads are off their CPUs for so much of their time in MPI that it says little of the network. */
    public boolean sharesCores() {
        return 4 * offCpuInMpi > calls.stream().mapToDouble(Work::time).sum();
    }

    public long elapsed() {
        return to - from;
    }

    /** The part that a time is of all the threads' time in the focus. */
    public double share(double time) {
        return Efficiency.ratio(time, account.total.doubleValue());
    }
}
