package mpj2prv.internal.runtime.numbers;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;

/** Times and sizes for people. */
public final class Units {
    private static final List<String> TIME_UNITS = List.of("ns", "us", "ms", "s");
    private static final List<String> SIZE_UNITS = List.of("B", "kB", "MB", "GB", "TB");

    private Units() {}

    public static String time(long nanoseconds) {
        return scaled(nanoseconds, TIME_UNITS);
    }

    public static String size(long bytes) {
        return scaled(bytes, SIZE_UNITS);
    }

    public static String decimal(double value, int places) {
        return BigDecimal.valueOf(value).setScale(places, RoundingMode.HALF_UP).toPlainString();
    }

    private static String scaled(long amount, List<String> units) {
        double value = (double) amount;
        int unit = 0;
        for (; Math.abs(value) >= 999.5 && unit < units.size() - 1; unit++) {
            value /= 1000;
        }
        int places = unit == 0 || Math.abs(value) >= 99.95 ? 0 : Math.abs(value) >= 9.995 ? 1 : 2;
        return decimal(value, places) + " " + units.get(unit);
    }
}
