package mpj2prv.internal.analysis.activity;

import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.Collection;
import java.util.function.LongFunction;
import mpj2prv.internal.trace.calls.Call;

/** One thread's time by the keys of one dimension. */
public final class ThreadTable {

    /** The times and counters of one key. Its counters do not include those of the calls within it. */
    public static final class KeyTime {
        public final long key;
        public final long[] counters;
        public long count;
        public long inclusive;
        public long exclusive;
        private int depth;
        private long since;

        private KeyTime(long key, int counters) {
            this.key = key;
            this.counters = new long[counters];
        }
    }

    private final Scope scope;

    private final Vocabulary vocabulary;
    private final int dimension;
    private final Long2ObjectOpenHashMap<KeyTime> byKey = new Long2ObjectOpenHashMap<>(2);

    private long changedAt;

    /** That of the innermost open call, or null. */
    private KeyTime current;

    ThreadTable(Scope scope, Vocabulary vocabulary, int dimension) {
        this.dimension = dimension;
        this.scope = scope;
        this.vocabulary = vocabulary;
    }

    public Collection<KeyTime> tallies() {
        return byKey.values();
    }

    private KeyTime of(long key) {
        KeyTime tally = byKey.get(key);
        if (tally == null) {
            long kept = vocabulary.admits(dimension, byKey.size(), key) ? key : Vocabulary.OTHER_VALUES;
            tally = byKey.computeIfAbsent(
                    kept, (LongFunction<KeyTime>) unused -> new KeyTime(kept, vocabulary.counters.length));
        }
        return tally;
    }

    /** Adds a whole call. */
    KeyTime add(long key, long inclusive, long exclusive) {
        KeyTime tally = of(key);
        tally.count++;
        tally.inclusive += inclusive;
        tally.exclusive += exclusive;
        return tally;
    }

    /** Returns the key that holds from then on. */
    long enter(Call call) {
        advanceTo(call.begin);
        current = of(call.value);
        current.count += scope.hasTime(call.begin) ? 1 : 0;
        current.since = current.depth++ == 0 ? call.begin : current.since;
        return current.key;
    }

    /** Returns the key that holds from then on, or 0. A function that calls itself has its time counted once. */
    long leave(Call call) {
        advanceTo(call.end);
        current.inclusive += --current.depth == 0 ? scope.overlap(current.since, call.end) : 0;
        current = call.enclosing == null ? null : of(call.enclosing.value);
        return current == null ? 0 : current.key;
    }

    private void advanceTo(long time) {
        if (current != null) {
            current.exclusive += scope.overlap(changedAt, time);
        }
        changedAt = time;
    }

    void read(long[] reading) {
        if (current != null) {
            count(reading, current.counters);
        }
    }

    /** Adds the counters that were read to as many sums as there are. */
    static void count(long[] reading, long[] sums) {
        for (int counter = 0; counter < sums.length; counter++) {
            sums[counter] += Math.max(0, reading[counter]);
        }
    }
}
