package mpj2prv.internal.analysis.report;

import java.util.List;
import mpj2prv.internal.runtime.numbers.Units;

/** Figures as the report's sentences and tables spell them. */
public final class Words {
    static final String UNDEFINED = "-";

    private Words() {}

    static String counted(long count, String thing) {
        return count + " " + thing + (count == 1 ? "" : "s");
    }

    public static String time(double nanoseconds) {
        return Double.isNaN(nanoseconds) ? UNDEFINED : Units.time(Math.round(nanoseconds));
    }

    public static String percent(double fraction) {
        return Double.isNaN(fraction) ? UNDEFINED : Units.decimal(100 * fraction, 1) + "%";
    }

    static String decimal(double value) {
        return Double.isNaN(value) ? UNDEFINED : Units.decimal(value, 2);
    }

    static String rate(double bytes, double nanoseconds) {
        return nanoseconds == 0 || bytes == 0 ? UNDEFINED : Units.size(Math.round(bytes * 1e9 / nanoseconds)) + "/s";
    }

    /** The first file, and how many more there are. */
    static String files(List<String> names) {
        return names.isEmpty()
                ? UNDEFINED
                : names.get(0) + (names.size() == 1 ? "" : " and " + counted(names.size() - 1L, "other file"));
    }
}
