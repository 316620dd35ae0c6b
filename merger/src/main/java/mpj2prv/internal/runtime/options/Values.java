package mpj2prv.internal.runtime.options;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.diagnostics.Terminal;
import mpj2prv.internal.runtime.numbers.NumberRanges;

/** Reads option values. Each method throws {@link IllegalArgumentException} with what it expected. */
public final class Values {
    private static final Map<String, Long> NANOSECONDS = Map.of(
            "ns",
            1L,
            "us",
            1_000L,
            "\u00b5s",
            1_000L,
            "ms",
            1_000_000L,
            "s",
            1_000_000_000L,
            "min",
            60_000_000_000L,
            "h",
            3_600_000_000_000L);

    private Values() {}

    public static int integer(String text, int least, int most) {
        try {
            int value = Integer.parseInt(text);
            if (value >= least && value <= most) {
                return value;
            }
        } catch (NumberFormatException e) {
            // The message below covers it.
        }
        throw new IllegalArgumentException("expected a whole number from " + least + " to " + most);
    }

    /** A bare number is refused, except 0: guessing its unit would cut the wrong part in silence. */
    public static long nanoseconds(String text) {
        Matcher parts = Pattern.compile("(\\d+\\.?\\d*|\\.\\d+) ?(\\D*)").matcher(text.strip());
        if (parts.matches()) {
            BigDecimal amount = new BigDecimal(parts.group(1));
            Long unit = amount.signum() == 0 && parts.group(2).isEmpty()
                    ? Long.valueOf(1)
                    : NANOSECONDS.get(parts.group(2));
            BigDecimal time = unit == null ? null : amount.multiply(BigDecimal.valueOf(unit));
            if (time != null && time.compareTo(BigDecimal.valueOf(Long.MAX_VALUE / 2)) < 0) {
                return time.setScale(0, RoundingMode.HALF_UP).longValue();
            }
        }
        throw new IllegalArgumentException("expected a time with a unit (ns, us, ms, s, min or h), such as 1.5s");
    }

    public static int eventType(String text) {
        try {
            return Integer.parseUnsignedInt(text);
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException("expected the number of an event type", e);
        }
    }

    public static void addTasks(NumberRanges tasks, String text) {
        for (String range : text.split(",", -1)) {
            if (!tasks.add(range)) {
                throw new IllegalArgumentException("expected task numbers and ranges, such as 1-8,12");
            }
        }
    }

    /** The whole number in a variable that is set. It throws a {@link Failure}, which ends in the advice. */
    public static int ofVariable(Terminal terminal, String name, int least, int most, String advice) {
        String text = terminal.variable(name).orElseThrow();
        try {
            return integer(text, least, most);
        } catch (IllegalArgumentException e) {
            throw new Failure(name + "=" + text + ": " + e.getMessage() + advice);
        }
    }
}
