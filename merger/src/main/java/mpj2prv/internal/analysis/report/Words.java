package mpj2prv.internal.analysis.report;

import mpj2prv.internal.runtime.numbers.Units;

/** Figures as the report's sentences and tables spell them. */
final class Words {
    static final String UNDEFINED = "-";

    private Words() {}

    static String counted(long count, String thing) {
        return count + " " + thing + (count == 1 ? "" : "s");
    }

    static String time(double nanoseconds) {
        return Double.isNaN(nanoseconds) ? UNDEFINED : Units.time(Math.round(nanoseconds));
    }

    static String percent(double fraction) {
        return Double.isNaN(fraction) ? UNDEFINED : Units.decimal(100 * fraction, 1) + "%";
    }

    static String decimal(double value) {
        return Double.isNaN(value) ? UNDEFINED : Units.decimal(value, 2);
    }
}
