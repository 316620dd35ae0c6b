package mpj2prv.internal.runtime.options;

import java.util.List;
import java.util.function.Consumer;

/**
 * One row of a command's option table, which feeds the parser, the help and the shell completion.
 *
 * @param names the usual spelling first
 * @param argument its placeholder, or an empty text for a flag
 */
public record Option(List<String> names, String argument, String help, Consumer<String> action) {
    public static Option flag(String names, String help, Runnable action) {
        return new Option(List.of(names.split(" ")), "", help, unused -> action.run());
    }

    public static Option valued(String names, String argument, String help, Consumer<String> action) {
        return new Option(List.of(names.split(" ")), argument, help, action);
    }
}
