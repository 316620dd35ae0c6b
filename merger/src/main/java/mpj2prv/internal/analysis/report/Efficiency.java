package mpj2prv.internal.analysis.report;

/**
 * The POP metrics, as fractions. Parallel efficiency is load balance times communication efficiency. That in turn is
 * serialisation times transfer, which need a replay.
 */
public record Efficiency(
        double parallel, double loadBalance, double communication, double serialisation, double transfer) {
    static final Efficiency UNKNOWN = of(Double.NaN, Double.NaN, Double.NaN, Double.NaN);

    /** From the mean and the largest useful time of the threads. */
    static Efficiency of(double mean, double most, double elapsed, double serialisation) {
        double communication = ratio(most, elapsed);
        // Where much time is neither useful nor MPI's, the quotient exceeds 1 and says nothing about the network.
        boolean splits = serialisation <= 1 && ratio(communication, serialisation) <= 1;
        return new Efficiency(
                ratio(mean, elapsed),
                ratio(mean, most),
                communication,
                splits ? serialisation : Double.NaN,
                splits ? communication / serialisation : Double.NaN);
    }

    /** The factors that, multiplied with {@code part}, give these. */
    Efficiency without(Efficiency part) {
        return new Efficiency(
                ratio(parallel, part.parallel),
                ratio(loadBalance, part.loadBalance),
                ratio(communication, part.communication),
                Double.NaN,
                Double.NaN);
    }

    static double ratio(double dividend, double divisor) {
        return divisor == 0 ? Double.NaN : dividend / divisor;
    }
}
