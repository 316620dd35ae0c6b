package mpj2prv.internal.analysis.activity;

import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.stream.LongStream;
import mpj2prv.internal.runtime.base.Packer;
import mpj2prv.internal.runtime.base.Sum;
import mpj2prv.internal.runtime.base.Unpacker;

/** A count and an exact sum for each of some keys. */
public final class KeyedSums {
    /** Of one key. */
    public static final class Total {
        public final Sum sum = new Sum();
        public long count;

        public void add(long amount) {
            count++;
            sum.add(amount);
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

    /** Rising, so that nothing depends on the order of adding. */
    public LongStream keys() {
        return byKey.keySet().longStream().sorted();
    }

    public Total overall() {
        Total all = new Total();
        for (Total total : byKey.values()) {
            all.count += total.count;
            all.sum.add(total.sum);
        }
        return all;
    }

    void pack(Packer out) {
        out.putInt(byKey.size());
        for (Long2ObjectMap.Entry<Total> entry : byKey.long2ObjectEntrySet()) {
            entry.getValue().sum.pack(out.putLong(entry.getLongKey()).putLong(entry.getValue().count));
        }
    }

    void addPacked(Unpacker in) {
        for (int left = in.getInt(); left > 0; left--) {
            Total total = of(in.getLong());
            total.count += in.getLong();
            total.sum.addPacked(in);
        }
    }
}
