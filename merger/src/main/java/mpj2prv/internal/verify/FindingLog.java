package mpj2prv.internal.verify;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import mpj2prv.internal.runtime.base.Terminal;

/** Counts findings by topic, and keeps the words of the first few of each. */
final class FindingLog<T extends Enum<T>> {
    private static final int EXAMPLES = 5;

    private static final class Found {
        final List<String> examples = new ArrayList<>();
        long count;
    }

    private final Map<T, Found> byTopic = new TreeMap<>();

    private final UnaryOperator<String> decoding;

    /** {@code decoding} makes the examples fit to show. */
    FindingLog(UnaryOperator<String> decoding) {
        this.decoding = decoding;
    }

    void add(T topic, Supplier<String> words) {
        Found found = byTopic.computeIfAbsent(topic, unused -> new Found());
        if (found.count++ < EXAMPLES) {
            found.examples.add(words.get());
        }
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

    /** The heading and the count, with the examples below. */
    String describe(T topic, String heading) {
        StringBuilder text = new StringBuilder(heading + " (" + count(topic) + ")\n");
        for (String example : byTopic.get(topic).examples) {
            text.append("  ")
                    .append(Terminal.printable(decoding.apply(example)))
                    .append('\n');
        }
        return text + (count(topic) > EXAMPLES ? "  ...\n" : "");
    }
}
