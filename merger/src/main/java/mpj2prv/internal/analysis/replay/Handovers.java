package mpj2prv.internal.analysis.replay;

import it.unimi.dsi.fastutil.longs.Long2ObjectAVLTreeMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectSortedMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectSortedMaps;
import java.util.function.LongFunction;
import mpj2prv.internal.analysis.account.Cause;
import mpj2prv.internal.trace.CallKind;

/**
 * Finds whom a call about a window waited for. The trace names neither the window nor the holder of its lock. So a call is taken to
 * wait for the last fitting call of another task that began during it: a lock for an unlock of the same target, MPI_Win_wait for
 * MPI_Win_complete, and that or MPI_Win_start for MPI_Win_post. It must also end soon after that call.
 */
final class Handovers {
    private static final long POSTED = -1;
    private static final long COMPLETED = -2;

    private final Long2ObjectOpenHashMap<Long2ObjectSortedMap<CallEntry>> byKey = new Long2ObjectOpenHashMap<>();

    /** {@code now} is a common time before which no thread has a call left to end. */
    void enter(Player player, CallKind kind, long now) {
        if (kind == CallKind.WINDOW_UNLOCK || kind == CallKind.WINDOW_POST || kind == CallKind.WINDOW_COMPLETE) {
            long key =
                    kind == CallKind.WINDOW_UNLOCK ? player.detail : kind == CallKind.WINDOW_POST ? POSTED : COMPLETED;
            Long2ObjectSortedMap<CallEntry> entries = byKey.computeIfAbsent(
                    key, (LongFunction<Long2ObjectSortedMap<CallEntry>>) unused -> new Long2ObjectAVLTreeMap<>());
            entries.put(player.entry().commonTime(), player.entry());
            Long2ObjectSortedMap<CallEntry> old = entries.headMap(now);
            while (!old.isEmpty() && old.firstLongKey() != old.lastLongKey()) {
                entries.remove(old.firstLongKey());
            }
        }
    }

    /** All other threads must have been played up to the call's end. Returns whether the call waited. */
    boolean hold(Player player, CallKind kind) {
        boolean locks = kind == CallKind.WINDOW_LOCK || kind == CallKind.WINDOW_UNLOCK;
        Long2ObjectSortedMap<CallEntry> entries =
                byKey.get(locks ? player.detail : kind == CallKind.WINDOW_WAIT ? COMPLETED : POSTED);
        Long2ObjectSortedMap<CallEntry> before = entries == null || kind == CallKind.WINDOW_POST
                ? Long2ObjectSortedMaps.emptyMap()
                : entries.headMap(player.end - player.offset + 1);
        if (before.isEmpty()) {
            return false;
        }
        CallEntry latest = before.get(before.lastLongKey());
        return player.hold(
                latest,
                latest.time(),
                locks ? Cause.WINDOW_LOCK : kind == CallKind.WINDOW_WAIT ? Cause.LATE_SENDER : Cause.LATE_RECEIVER,
                true);
    }
}
