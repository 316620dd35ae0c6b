package mpj2prv.internal.cfg.language;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import mpj2prv.internal.cfg.semantic.Keyword;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.diagnostics.Terminal;
import org.apache.commons.lang3.EnumUtils;
import org.apache.commons.lang3.StringUtils;

/** One line of a configuration: a key and its value. Its methods read the value, and fail with the file and the line. */
record Setting(String file, int line, String key, String value) {
    private static final Pattern NUMBER = Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d{1,3})?");

    Failure fault(String cause, String remedy) {
        return Failure.atLine(file, line, key + ": " + cause, remedy);
    }

    Failure unexpected(String expected) {
        return fault(
                "expected " + expected + ", but found \"" + StringUtils.abbreviate(Terminal.printable(value), 60)
                        + "\"",
                "correct it, or save the configuration again in Paraver");
    }

    /** The same line with a part of its value. */
    Setting part(String text) {
        return new Setting(file, line, key, text.strip());
    }

    boolean truth() {
        if (!value.matches("(?i)true|false")) {
            throw unexpected("true or false");
        }
        return Boolean.parseBoolean(value);
    }

    double number() {
        if (!NUMBER.matcher(value).matches() || Double.isInfinite(Double.parseDouble(value))) {
            throw unexpected("a number");
        }
        return Double.parseDouble(value);
    }

    int whole(int least, int most) {
        double number = number();
        if (number != Math.rint(number) || number < least || number > most) {
            throw unexpected("a whole number from " + least + " to " + most);
        }
        return (int) number;
    }

    List<Setting> words() {
        return Arrays.stream(StringUtils.split(value, " \t,{}")).map(this::part).toList();
    }

    List<Setting> words(int count) {
        if (words().size() != count) {
            throw unexpected(count + " numbers");
        }
        return words();
    }

    <K extends Keyword> K keyword(K[] all) {
        return Keyword.find(all, value)
                .orElseThrow(() -> fault(
                        "\"" + Terminal.printable(value) + "\" is not supported",
                        "use one of " + Arrays.stream(all).map(Keyword::word).collect(Collectors.joining(", "))));
    }

    <E extends Enum<E>> E constant(Class<E> kind) {
        return Optional.ofNullable(EnumUtils.getEnumIgnoreCase(kind, value))
                .orElseThrow(() -> unexpected(
                        "one of " + Arrays.toString(kind.getEnumConstants()).toLowerCase(Locale.ROOT)));
    }
}
