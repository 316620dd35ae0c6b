package mpj2prv.internal.merge.translate;

import java.util.List;
import java.util.function.IntPredicate;

/** Finds the entry for a record type, for tasks that may come from a given set of releases. */
final class EntryIndex {
    private static final int BITS = 12;
    private static final int MASK = (1 << BITS) - 1;

    private final int[] inputs = new int[1 << BITS];
    private final EventEntry[] rows = new EventEntry[1 << BITS];

    private final boolean[] needless = new boolean[1 << BITS];

    final IntPredicate needlessAfterCut = input -> needless[slotOf(input)];

    EntryIndex(Catalog catalog, int[] known, int releases) {
        for (int input : known) {
            List<EventEntry> meanings = catalog.rowsFor(input);
            // A type that these releases never wrote has still only one plausible meaning: its latest.
            EventEntry chosen = meanings.get(0);
            int possible = 0;
            for (EventEntry row : meanings) {
                if ((row.releases & releases) != 0) {
                    chosen = possible++ == 0 ? row : null;
                } else if (possible == 0 && row.releases > chosen.releases) {
                    chosen = row;
                }
            }
            int slot = slotOf(input);
            inputs[slot] = input;
            rows[slot] = chosen;
            needless[slot] = chosen != null && chosen.reach.needlessAfterCut;
        }
    }

    /** Null if the type is unknown, or means several things among the releases. */
    EventEntry find(int input) {
        return rows[slotOf(input)];
    }

    Reach reachOf(int input) {
        EventEntry entry = find(input);
        return entry == null ? Reach.ALL_THREADS : entry.reach;
    }

    private int slotOf(int input) {
        int slot = (input * 0x9E3779B9) >>> (Integer.SIZE - BITS);
        while (inputs[slot] != input && inputs[slot] != 0) {
            slot = (slot + 1) & MASK;
        }
        return slot;
    }
}
