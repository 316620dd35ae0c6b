package mpj2prv.internal.timeline.figure;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.stream.LongStream;

/** Round times to label a range with, and the unit that they are written in. */
record TimeAxis(long from, long to, long step) {
    private static final List<String> UNITS = List.of("ns", "\u00b5s", "ms", "s");

    static TimeAxis of(long from, long to, int mostTicks) {
        for (long decade = 1; ; decade *= 10) {
            for (int factor : new int[] {1, 2, 5}) {
                if ((to - from) / (factor * decade) < mostTicks) {
                    return new TimeAxis(from, to, factor * decade);
                }
            }
        }
    }

    long[] ticks() {
        return LongStream.rangeClosed((from + step - 1) / step, to / step)
                .map(count -> count * step)
                .toArray();
    }

    String unit() {
        return UNITS.get(thousands());
    }

    String label(long time) {
        int shift = 3 * thousands();
        return BigDecimal.valueOf(time, shift)
                .setScale(Math.max(0, shift - decades(step)), RoundingMode.HALF_UP)
                .toPlainString();
    }

    private int thousands() {
        return Math.min(UNITS.size() - 1, decades(to) / 3);
    }

    private static int decades(long number) {
        return Long.toString(number).length() - 1;
    }
}
