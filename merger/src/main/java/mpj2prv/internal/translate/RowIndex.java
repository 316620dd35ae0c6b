package mpj2prv.internal.translate;

import java.util.List;

/** Finds the row for a record type, for tasks that may come from a given set of releases. */
final class RowIndex {
    private static final int BITS = 12;
    private static final int MASK = (1 << BITS) - 1;

    private final int[] inputs = new int[1 << BITS];
    private final Row[] rows = new Row[1 << BITS];

    RowIndex(Catalog catalog, int[] known, int releases) {
        for (int input : known) {
            List<Row> meanings = catalog.rowsFor(input);
            // A type that these releases never wrote has still only one plausible meaning: its latest.
            Row chosen = meanings.get(0);
            int possible = 0;
            for (Row row : meanings) {
                if ((row.releases & releases) != 0) {
                    chosen = possible++ == 0 ? row : null;
                } else if (possible == 0 && row.releases > chosen.releases) {
                    chosen = row;
                }
            }
            int slot = slotOf(input);
            inputs[slot] = input;
            rows[slot] = chosen;
        }
    }

    /** Null if the type is unknown, or means several things among the releases. */
    Row find(int input) {
        return rows[slotOf(input)];
    }

    private int slotOf(int input) {
        int slot = (input * 0x9E3779B9) >>> (Integer.SIZE - BITS);
        while (inputs[slot] != input && inputs[slot] != 0) {
            slot = (slot + 1) & MASK;
        }
        return slot;
    }
}
