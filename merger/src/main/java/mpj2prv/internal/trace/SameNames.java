package mpj2prv.internal.trace;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2LongMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;

/** The ids of functions and lines that have the same label as a lower id. mpi2prv gives one source line several. */
public final class SameNames {
    private final Int2ObjectOpenHashMap<Long2LongMap> lowerIdsByType = new Int2ObjectOpenHashMap<>();

    public SameNames(Definitions definitions) {
        // The types of one section of a .pcf share their values, which can be many.
        IdentityHashMap<Long2ObjectMap<String>, Long2LongMap> known = new IdentityHashMap<>();
        definitions.labels().types().forEach((type, labels) -> {
            Reference holds = definitions.roles().of(type).holds();
            if (holds == Reference.FUNCTION || holds == Reference.LINE) {
                Long2LongMap lowerIds = known.computeIfAbsent(labels.values(), SameNames::lowerIds);
                if (!lowerIds.isEmpty()) {
                    lowerIdsByType.put(type, lowerIds);
                }
            }
        });
    }

    private static Long2LongMap lowerIds(Long2ObjectMap<String> values) {
        Map<String, Long> firstIds = new HashMap<>();
        Long2LongMap lower = new Long2LongOpenHashMap();
        // 0 ends a call, whatever its label.
        values.keySet().longStream().filter(id -> id != 0).sorted().forEach(id -> {
            Long first = firstIds.putIfAbsent(values.get(id), id);
            if (first != null) {
                lower.put(id, (long) first);
            }
        });
        return lower;
    }

    public boolean isEmpty() {
        return lowerIdsByType.isEmpty();
    }

    /** The lowest id with the same label. */
    public long idOf(int type, long value) {
        Long2LongMap lower = lowerIdsByType.get(type);
        return lower == null ? value : lower.getOrDefault(value, value);
    }

    /** A hash of which ids are joined, by which a kept index notices that the labels have changed. */
    public long digest() {
        long digest = 0;
        for (int type : lowerIdsByType.keySet()) {
            for (Long2LongMap.Entry ids : lowerIdsByType.get(type).long2LongEntrySet()) {
                digest += HashCommon.mix(HashCommon.mix(ids.getLongKey() + type) + ids.getLongValue());
            }
        }
        return digest;
    }
}
