package mpj2prv.internal.verify;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import mpj2prv.internal.runtime.diagnostics.Terminal;

/**
 * Counts findings by topic, and keeps the words of the first few of each. The logs of threads and ranks can be joined.
 */
final class FindingLog<T extends Enum<T>> implements Serializable {
    private static final int EXAMPLES = 5;

    /** {@code place} is a line or a time, and {@code tie} orders the findings of one place. */
    private record Example(long place, long tie, String words) implements Serializable {}

    private static final Comparator<Example> ORDER = Comparator.comparingLong(Example::place)
            .thenComparingLong(Example::tie)
            .thenComparing(Example::words);

    private static final class Found implements Serializable {
        final List<Example> examples = new ArrayList<>();
        long count;

        boolean mayKeep(long place, long tie) {
            Example last = examples.size() < EXAMPLES ? null : examples.get(EXAMPLES - 1);
            return last == null || place < last.place || (place == last.place && tie <= last.tie);
        }

        void keep(Example example) {
            examples.add(example);
            examples.sort(ORDER);
            examples.subList(Math.min(EXAMPLES, examples.size()), examples.size())
                    .clear();
        }
    }

    private final Map<T, Found> byTopic;

    FindingLog(Class<T> type) {

        byTopic = new EnumMap<>(type);
    }

    private Found found(T topic) {
        return byTopic.computeIfAbsent(topic, unused -> new Found());
    }

    /** For a finding outside the records. These keep the order in which they came. */
    void add(T topic, Supplier<String> words) {
        add(topic, 0, found(topic).count, 1, words);
    }

    /** For {@code count} findings alike, of which the words tell the first. */
    void add(T topic, long place, long tie, long count, Supplier<String> words) {
        Found found = found(topic);
        found.count += count;
        if (found.mayKeep(place, tie)) {
            found.keep(new Example(place, tie, words.get()));
        }
    }

    void addAll(FindingLog<T> other) {
        other.byTopic.forEach((topic, found) -> {
            found(topic).count += found.count;
            found.examples.forEach(found(topic)::keep);
        });
    }

    void forget(T topic) {
        byTopic.remove(topic);
    }

    /** Those with findings, in the order of their declaration. */
    Set<T> topics() {
        return byTopic.keySet();
    }

    long count(T topic) {
        return byTopic.get(topic).count;
    }

    long firstPlace(T topic) {
        return byTopic.get(topic).examples.get(0).place;
    }

    /** The heading and the count, with the examples below. {@code decoding} makes those fit to show. */
    String describe(T topic, String heading, UnaryOperator<String> decoding) {
        StringBuilder text = new StringBuilder(heading + " (" + count(topic) + ")\n");
        List<Example> examples = byTopic.get(topic).examples;
        for (Example example : examples) {
            text.append("  ")
                    .append(Terminal.printable(decoding.apply(example.words)))
                    .append('\n');
        }
        return text + (count(topic) > examples.size() ? "  ...\n" : "");
    }
}
