package mpj2prv.internal.runtime.threads;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Numbers distinct things in order of arrival. Thread-safe. That order varies, so it must never reach the output. */
public final class Registry<T> implements Serializable {
    private final Map<T, Integer> numbers = new HashMap<>();
    private final List<T> entries = new ArrayList<>();

    public synchronized int numberOf(T entry) {
        Integer known = numbers.putIfAbsent(entry, entries.size());
        if (known != null) {
            return known;
        }
        entries.add(entry);
        return entries.size() - 1;
    }

    public synchronized List<T> entries() {
        return List.copyOf(entries);
    }
}
