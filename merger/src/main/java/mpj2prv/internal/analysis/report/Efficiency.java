package mpj2prv.internal.analysis.report;

/** The POP metrics, as fractions. The first is the product of the other two. */
public record Efficiency(double parallel, double loadBalance, double communication) {
    /** From the mean and the largest useful time of the threads. */
    static Efficiency of(double mean, double most, double elapsed) {
        return new Efficiency(ratio(mean, elapsed), ratio(mean, most), ratio(most, elapsed));
    }

    /** The factors that, multiplied with {@code part}, give these. */
    Efficiency without(Efficiency part) {
        return new Efficiency(
                ratio(parallel, part.parallel),
                ratio(loadBalance, part.loadBalance),
                ratio(communication, part.communication));
    }

    static double ratio(double dividend, double divisor) {
        return divisor == 0 ? Double.NaN : dividend / divisor;
    }
}
