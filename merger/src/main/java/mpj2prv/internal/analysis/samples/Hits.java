package mpj2prv.internal.analysis.samples;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** How many of one thread's samples found some code running, and how many found it anywhere on the stack. For instrumented functions they are nanoseconds. */
final class Hits {
    long exclusive;
    long inclusive;
    long firstTime = Long.MAX_VALUE;

    void add(long more, long time) {
        exclusive += more;
        firstTime = Math.min(firstTime, time);
    }

    /** Counts a stack's hits for each of the keys, and exclusively for the first. A function that calls itself counts once. */
    <K> void addTo(Map<K, Hits> table, List<K> keys) {
        for (K key : Set.copyOf(keys)) {
            Hits sum = table.computeIfAbsent(key, unused -> new Hits());
            sum.inclusive += exclusive;
            sum.exclusive += key.equals(keys.get(0)) ? exclusive : 0;
            sum.firstTime = Math.min(sum.firstTime, firstTime);
        }
    }

    /** Counts them for a path and for all that lead to it. */
    void addToPaths(Map<List<String>, Hits> table, List<String> path) {
        addTo(
                table,
                IntStream.range(0, path.size())
                        .mapToObj(inner -> List.copyOf(path.subList(0, path.size() - inner)))
                        .toList());
    }
}
