package mpj2prv.internal.analysis.activity;

import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.io.Serializable;
import java.util.stream.LongStream;
import mpj2prv.internal.runtime.numbers.Sum;

/** A count and an exact sum for each of some keys. */
public final class KeyedSums implements Serializable {
    /** The count and the sum of one key. */
    public static final class Total implements Serializable {
        public final Sum sum = new Sum();
        public long count;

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

    /** States and calls have small numbers, and are looked up for every record. */
    private final Total[] bySmallKey = new Total[256];

    public Total of(long key) {
        if (key < 0 || key >= bySmallKey.length) {
            return find(key);
        }
        if (bySmallKey[(int) key] == null) {
            bySmallKey[(int) key] = find(key);
        }
        return bySmallKey[(int) key];
    }

    private Total find(long key) {
        Total total = byKey.get(key);
        if (total == null) {
            total = new Total();
            byKey.put(key, total);
        }
        return total;
    }

    /** The keys in ascending order, so that nothing depends on the order of adding. */
    public LongStream keys() {
        return byKey.keySet().longStream().sorted();
    }

    public Total overall() {
        Total all = new Total();
        byKey.values().forEach(all::add);
        return all;
    }

    void add(KeyedSums other) {
        other.byKey.forEach((key, total) -> of(key).add(total));
    }
}
