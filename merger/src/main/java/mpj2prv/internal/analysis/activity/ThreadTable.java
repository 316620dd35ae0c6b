package mpj2prv.internal.analysis.activity;

import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;
import java.util.Collection;
import java.util.function.LongFunction;

/** One thread's time by the keys of one dimension. */
public final class ThreadTable {
    /** A type whose values never repeat must not fill the memory. */
    public static final int MOST_KEYS = 4096;

    /** Nor must one whose ends are lost. */
    private static final int DEEPEST = 4096;

    /** Of one key. Counters are exclusive. */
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
    private final boolean nests;
    private final int counters;
    private final Long2ObjectOpenHashMap<KeyTime> byKey = new Long2ObjectOpenHashMap<>(2);
    private final ObjectArrayList<KeyTime> stack = new ObjectArrayList<>(2);
    private long changedAt;
    private KeyTime topBefore;

    ThreadTable(Scope scope, boolean nests, int counters) {
        this.scope = scope;
        this.nests = nests;
        this.counters = counters;
    }

    public Collection<KeyTime> tallies() {
        return byKey.values();
    }

    KeyTime of(long key) {
        KeyTime tally = byKey.get(key);
        if (tally == null) {
            long kept = byKey.size() < MOST_KEYS ? key : Vocabulary.OTHER_VALUES;
            tally = byKey.computeIfAbsent(kept, (LongFunction<KeyTime>) unused -> new KeyTime(kept, counters));
        }
        return tally;
    }

    /** A value enters, or where values do not nest replaces the last; 0 leaves. Returns the key that then holds. */
    long change(long time, long value) {
        advanceTo(time);
        if (!stack.isEmpty() && (value == 0 || !nests || stack.size() == DEEPEST)) {
            leave();
        }
        if (value != 0) {
            KeyTime tally = of(value);
            tally.count += scope.hasTime(changedAt) ? 1 : 0;
            tally.since = tally.depth++ == 0 ? changedAt : tally.since;
            stack.push(tally);
        }
        return stack.isEmpty() ? 0 : stack.top().key;
    }

    private void advanceTo(long time) {
        if (time > changedAt) {
            topBefore = stack.isEmpty() ? null : stack.top();
            if (topBefore != null) {
                topBefore.exclusive += scope.overlap(changedAt, time);
            }
            changedAt = time;
        }
    }

    /** A function that calls itself has its time counted once. */
    private void leave() {
        KeyTime tally = stack.pop();
        tally.inclusive += --tally.depth == 0 ? scope.overlap(tally.since, changedAt) : 0;
    }

    /** A reading tells of the time just before it. */
    void read(long time, int counter, long value) {
        KeyTime tally = time <= changedAt ? topBefore : stack.isEmpty() ? null : stack.top();
        if (tally != null) {
            tally.counters[counter] += value;
        }
    }

    void closeAll(long time) {
        advanceTo(time);
        while (!stack.isEmpty()) {
            leave();
        }
    }
}
