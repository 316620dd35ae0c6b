package mpj2prv.internal.runtime.options;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import mpj2prv.internal.runtime.diagnostics.Failure;
import org.apache.commons.text.similarity.LevenshteinDistance;

/**
 * Applies a table of options from left to right. mpi2prv's grammar is not one that option libraries take: order
 * matters across options, and {@code --} starts the next application instead of ending the options.
 */
public final class OptionParser {
    private static final int HELP_COLUMN = 34;

    private final List<Option> options;
    private final Map<String, Option> byName = new LinkedHashMap<>();

    public OptionParser(List<Option> options) {
        this.options = options;
        for (Option option : options) {
            for (String name : option.names()) {
                byName.put(name, option);
            }
        }
    }

    public void parse(List<String> arguments, Consumer<String> operand) {
        for (Iterator<String> words = arguments.iterator(); words.hasNext(); ) {
            String word = words.next();
            Option option = byName.get(word);
            if (option == null && word.startsWith("-")) {
                throw Failure.usage("unknown option " + word + suggestion(word) + "; -h lists the options");
            } else if (option == null) {
                operand.accept(word);
            } else if (option.argument().isEmpty()) {
                option.action().accept(word);
            } else {
                applyValue(word, option, words.hasNext() ? words.next() : "");
            }
        }
    }

    private void applyValue(String name, Option option, String value) {
        if (value.isEmpty() || byName.containsKey(value)) {
            throw Failure.usage(name + " needs a value: " + name + " " + option.argument());
        }
        try {
            option.action().accept(value);
        } catch (IllegalArgumentException e) {
            throw Failure.usage(name + " " + value + ": " + e.getMessage());
        }
    }

    private String suggestion(String word) {
        String typed = (word.startsWith("--") ? word.substring(1) : word).split("=", -1)[0];
        String best = null;
        int least = 1 + Math.max(2, typed.length() / 3);
        for (String name : byName.keySet()) {
            int distance = typed.length() > 3 && name.startsWith(typed) && !name.equals(typed)
                    ? 1
                    : LevenshteinDistance.getDefaultInstance().apply(typed, name);
            if (distance < least && distance < name.length() - 1) {
                least = distance;
                best = name;
            }
        }
        return best == null ? "" : " (did you mean " + best + "?)";
    }

    public Set<String> names() {
        return byName.keySet();
    }

    public String help() {
        StringBuilder text = new StringBuilder();
        for (Option option : options) {
            String usage = "  " + (String.join(", ", option.names()) + " " + option.argument()).strip();
            text.append(usage)
                    .append(
                            usage.length() < HELP_COLUMN - 1
                                    ? " ".repeat(HELP_COLUMN - usage.length())
                                    : "\n" + " ".repeat(HELP_COLUMN))
                    .append(option.help())
                    .append('\n');
        }
        return text.toString();
    }
}
