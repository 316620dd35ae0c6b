package mpj2prv.internal.analysis.activity;

import it.unimi.dsi.fastutil.longs.Long2LongAVLTreeMap;
import it.unimi.dsi.fastutil.longs.Long2LongSortedMap;
import it.unimi.dsi.fastutil.longs.Long2LongSortedMaps;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.function.LongFunction;

/** Which file each descriptor of one task stands for. Only the call that opens a file names it. */
final class OpenFiles {
    private final Long2ObjectOpenHashMap<Long2LongSortedMap> byDescriptor = new Long2ObjectOpenHashMap<>(2);
    private final boolean keepsHistory;

    /** With a history, a later reading of a range can name the files that were opened before the range. */
    OpenFiles(boolean keepsHistory) {
        this.keepsHistory = keepsHistory;
    }

    /** {@code file} is 0 for a descriptor that is closed. */
    void set(long descriptor, long time, long file) {
        Long2LongSortedMap history = byDescriptor.computeIfAbsent(
                descriptor, (LongFunction<Long2LongSortedMap>) unused -> new Long2LongAVLTreeMap());
        if (!keepsHistory) {
            history.clear();
        }
        history.put(time, file);
    }

    long fileOf(long descriptor, long time) {
        Long2LongSortedMap history = byDescriptor.get(descriptor);
        Long2LongSortedMap before = history == null ? Long2LongSortedMaps.EMPTY_MAP : history.headMap(time + 1);
        return before.isEmpty() ? 0 : before.get(before.lastLongKey());
    }
}
