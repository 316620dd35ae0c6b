package mpj2prv.internal.analysis.activity;

import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.io.Serializable;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import mpj2prv.internal.runtime.numbers.Sum;

/** A count and an exact sum for each of some keys. */
public final class KeyedSums implements Serializable {
    /** The count and the sum of one key. */
    public static final class Total implements Serializable {
        public final Sum sum = new Sum();
        public long count;
        private final long key;

        private Total(long key) {
            this.key = key;
        }

        public void add(long amount) {
            count++;
            sum.add(amount);
        }

        void add(Total other) {
            count += other.count;
            sum.add(other.sum);
        }
    }

    private final Long2ObjectOpenHashMap<Total> byKey = new Long2ObjectOpenHashMap<>();

    /** States and calls are looked up for every record, so the latest keys come before the map. */
    private final Total[] recent = new Total[256];

    public Total of(long key) {
        int slot = (int) (key + 67 * (key >>> Integer.SIZE)) & (recent.length - 1);
        Total known = recent[slot];
        return known != null && known.key == key ? known : find(key, slot);
    }

    private Total find(long key, int slot) {
        recent[slot] = byKey.computeIfAbsent(key, (LongFunction<Total>) Total::new);
        return recent[slot];
    }

    /** The keys in ascending order, so that nothing depends on the order of adding. */
    public LongStream keys() {
        return byKey.keySet().longStream().sorted();
    }

    public Total overall() {
        Total all = new Total(0);
        byKey.values().forEach(all::add);
        return all;
    }

    void add(KeyedSums other) {
        other.byKey.forEach((key, total) -> of(key).add(total));
    }
}
