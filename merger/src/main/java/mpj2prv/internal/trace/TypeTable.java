package mpj2prv.internal.trace;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.function.IntFunction;

/** What a consumer knows of each event type. An entry is made when its type is first met. */
public final class TypeTable<T> {
    private static final int RECENT_BITS = 9;

    private final Int2ObjectOpenHashMap<T> byType = new Int2ObjectOpenHashMap<>();
    private final IntFunction<T> maker;

    // Every event is looked up, so the latest answers come before the map.
    private final int[] recentTypes = new int[1 << RECENT_BITS];
    private final Object[] recent = new Object[1 << RECENT_BITS];

    public TypeTable(IntFunction<T> maker) {
        this.maker = maker;
    }

    @SuppressWarnings("unchecked") // Java has no array of T.
    public T of(int type) {
        int slot = (type * 0x9E37_79B9) >>> -RECENT_BITS;
        Object entry = recent[slot];
        return entry != null && recentTypes[slot] == type ? (T) entry : find(type, slot);
    }

    private T find(int type, int slot) {
        T entry = byType.computeIfAbsent(type, maker);
        recentTypes[slot] = type;
        recent[slot] = entry;
        return entry;
    }
}
