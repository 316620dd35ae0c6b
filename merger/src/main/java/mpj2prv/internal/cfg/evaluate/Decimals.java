package mpj2prv.internal.cfg.evaluate;

import java.math.BigDecimal;
import java.math.RoundingMode;

/** Numbers as C prints them: rounded from their exact binary value, and a tie to the even digit. */
public final class Decimals {
    /** Below this, a hundred times a number is exact to far less than a half. */
    private static final double QUICK_LIMIT = 1e13;

    private Decimals() {}

    public static StringBuilder append(StringBuilder text, double value, int places) {
        double size = Math.abs(value);
        boolean isNegative = Double.doubleToRawLongBits(value) < 0;
        if (!Double.isFinite(value)) {
            return text.append(Double.isNaN(value) ? "-nan" : isNegative ? "-inf" : "inf");
        }
        text.append(isNegative ? "-" : "");
        if (places != 2 || size >= QUICK_LIMIT) {
            return text.append(new BigDecimal(size)
                    .setScale(places, RoundingMode.HALF_EVEN)
                    .toPlainString());
        }
        long below = (long) (size * 100);
        double beyondHalf = Math.fma(size, 100, -((double) below + 0.5));
        long hundredths = below + (beyondHalf > 0 ? 1 : beyondHalf == 0 ? below & 1 : 0);
        return text.append(hundredths / 100)
                .append(hundredths % 100 < 10 ? ".0" : ".")
                .append(hundredths % 100);
    }

    /** With commas between the thousands. */
    public static String grouped(double value, int places) {
        StringBuilder text = append(new StringBuilder(), value, places);
        for (int at = (places == 0 ? text.length() : text.length() - places - 1) - 3;
                at > (text.charAt(0) == '-' ? 1 : 0) && Double.isFinite(value);
                at -= 3) {
            text.insert(at, ',');
        }
        return text.toString();
    }
}
