package mpj2prv.internal.cfg.evaluate;

import mpj2prv.internal.cfg.language.CfgTable;

/** The totals of the cells of one column or row that are not empty. */
public final class Totals {
    private long count;
    private double sum;
    private double squares;
    private double most;
    private double least;

    void add(double value) {
        count++;
        sum += value;
        squares += value * value;
        most = Math.max(most, value);
        least = value != 0 && (least == 0 || value < least) ? value : least;
    }

    /** The minimum leaves out zeros, and the deviation is that of the population. */
    public double get(CfgTable.Total total) {
        double mean = count == 0 ? 0 : sum / (double) count;
        return switch (total) {
            case TOTAL -> sum;
            case AVERAGE -> mean;
            case MAXIMUM -> most;
            case MINIMUM -> least;
            case DEVIATION -> count == 0 ? 0 : Math.sqrt(Math.abs(squares / (double) count - mean * mean));
            case BALANCE -> mean / most;
        };
    }
}
