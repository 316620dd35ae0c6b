package mpj2prv.internal.runtime.cluster;

import java.util.List;
import java.util.Map;
import mpj2prv.internal.runtime.options.Resources;

/** The words that MPJ's own starter puts before a rank's arguments, and what follows them. */
public record Starter(List<String> prefix, List<String> arguments) {
    private static final Map<String, Integer> PREFIX_WORDS = Map.of("smpdev", 3, "niodev", 3, "hybdev", 8);

    /** The prefix is empty where mpjrun did not start this. */
    public static Starter split(List<String> words) {
        int length = words.size() < 3 ? 0 : PREFIX_WORDS.getOrDefault(words.get(2), 0);
        if (length > words.size() || (length > 0 && !words.get(0).matches("\\d+"))) {
            length = 0;
        }
        return new Starter(words.subList(0, length), words.subList(length, words.size()));
    }

    /** Whether this is rank 0, or no rank at all. A hybrid prefix counts ranks per host, and hosts after that. */
    public boolean isFirst() {
        return prefix.isEmpty()
                || (prefix.get(0).equals("0")
                        && (prefix.size() == 3 || prefix.get(5).equals("0")));
    }

    String[] deviceArguments() {
        String[] words = prefix.toArray(new String[0]);
        if (words[words.length - 1].equals(Resources.NIODEV)) {
            words[words.length - 2] += Niodev.ALL_EAGER;
        }
        return words;
    }
}
