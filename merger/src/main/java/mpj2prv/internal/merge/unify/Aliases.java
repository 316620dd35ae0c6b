package mpj2prv.internal.merge.unify;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import mpj2prv.internal.merge.translate.RankDefinitions;

/** One kind of thing that each rank has numbered for itself. Equal things from different ranks become one. */
final class Aliases<T> {
    private final int ranks;
    private final Map<T, IntArrayList> placeholders = new HashMap<>();
    private int largest = -1;

    Aliases(int ranks) {
        this.ranks = ranks;
    }

    /** Takes one rank's things, in the order in which it numbered them. */
    void addAll(List<T> things, int rank) {
        for (int number = 0; number < things.size(); number++) {
            int placeholder = RankDefinitions.placeholder(number, rank, ranks);
            placeholders
                    .computeIfAbsent(things.get(number), unused -> new IntArrayList(1))
                    .add(placeholder);
            largest = Math.max(largest, placeholder);
        }
    }

    /** In no particular order. */
    List<T> distinct() {
        return new ArrayList<>(placeholders.keySet());
    }

    int[] idsByPlaceholder(Map<T, Integer> ids) {
        int[] table = new int[largest + 1];
        for (Map.Entry<T, IntArrayList> thing : placeholders.entrySet()) {
            int id = ids.get(thing.getKey());
            for (int i = 0; i < thing.getValue().size(); i++) {
                table[thing.getValue().getInt(i)] = id;
            }
        }
        return table;
    }

    static <T> Map<T, Integer> number(Collection<T> sorted, int first) {
        Map<T, Integer> ids = new HashMap<>();
        for (T thing : sorted) {
            ids.put(thing, first + ids.size());
        }
        return ids;
    }
}
