package mpj2prv.internal.trace;

import it.unimi.dsi.fastutil.Hash;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.function.IntFunction;

/** What a consumer knows of each event type. An entry is made when its type is first met. */
public final class TypeTable<T> {
    private final Int2ObjectOpenHashMap<T> byType =
            new Int2ObjectOpenHashMap<>(Hash.DEFAULT_INITIAL_SIZE, Hash.VERY_FAST_LOAD_FACTOR);
    private final IntFunction<T> maker;

    public TypeTable(IntFunction<T> maker) {
        this.maker = maker;
    }

    public T of(int type) {
        T entry = byType.get(type);
        return entry != null ? entry : byType.computeIfAbsent(type, maker);
    }
}
