package mpj2prv.internal.timeline.draw;

import java.util.Arrays;
import java.util.Locale;

/** What one row of the timeline stands for. */
public enum RowLevel {
    THREAD,
    TASK,
    NODE;

    public static RowLevel named(String word) {
        return Arrays.stream(values())
                .filter(fold -> fold.word().equals(word))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("expected thread, task or node"));
    }

    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
