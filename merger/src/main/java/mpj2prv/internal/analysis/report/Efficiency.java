package mpj2prv.internal.analysis.report;

import mpj2prv.internal.analysis.replay.IdealClocks;

/**
 * The POP metrics, as fractions. Parallel efficiency is load balance times communication efficiency. That in turn is the product of
 * the other four, which need a replay. A run without I/O, or without a GPU, has no such factor.
 */
public record Efficiency(
        double parallel,
        double loadBalance,
        double communication,
        double serialisation,
        double transfer,
        double io,
        double offload) {
    static final Efficiency UNKNOWN = of(Double.NaN, Double.NaN, Double.NaN);

    /** From the mean and the largest useful time of the threads. */
    static Efficiency of(double mean, double most, double elapsed) {
        return new Efficiency(
                ratio(mean, elapsed),
                ratio(mean, most),
                ratio(most, elapsed),
                Double.NaN,
                Double.NaN,
                Double.NaN,
                Double.NaN);
    }

    /** Each factor is the time that is left once its loss is taken away, over the time before that. */
    Efficiency split(double most, double elapsed, IdealClocks.Times ideal) {
        // Clocks that disagree can make a replay a little longer than the run.
        double network = Math.min(elapsed, (double) ideal.network());
        double withoutIo = Math.min(network, (double) ideal.io().orElse(Long.MAX_VALUE));
        double withoutOffload = Math.min(withoutIo, (double) ideal.offload().orElse(Long.MAX_VALUE));
        return most > withoutOffload || withoutOffload == 0
                ? this
                : new Efficiency(
                        parallel,
                        loadBalance,
                        communication,
                        most / withoutOffload,
                        network / elapsed,
                        ideal.io().isPresent() ? withoutIo / network : Double.NaN,
                        ideal.offload().isPresent() ? withoutOffload / withoutIo : Double.NaN);
    }

    /** As in BasicAnalysis, transfer is whatever the serialisation leaves of the communication efficiency. */
    Efficiency splitBy(double itsSerialisation) {
        // Where much time is neither useful nor MPI's, the quotient exceeds 1 and says nothing about the network.
        boolean splits = itsSerialisation <= 1 && ratio(communication, itsSerialisation) <= 1;
        return splits
                ? new Efficiency(
                        parallel,
                        loadBalance,
                        communication,
                        itsSerialisation,
                        communication / itsSerialisation,
                        Double.NaN,
                        Double.NaN)
                : this;
    }

    /** The factors that, multiplied with {@code part}, give these. */
    Efficiency without(Efficiency part) {
        return new Efficiency(
                ratio(parallel, part.parallel),
                ratio(loadBalance, part.loadBalance),
                ratio(communication, part.communication),
                Double.NaN,
                Double.NaN,
                Double.NaN,
                Double.NaN);
    }

    static double ratio(double dividend, double divisor) {
        return divisor == 0 ? Double.NaN : dividend / divisor;
    }
}
