package mpj2prv.internal.merge.translate;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.Arrays;
import java.util.List;
import mpj2prv.internal.formats.extrae.RecordCursor;
import mpj2prv.internal.formats.extrae.RecordFile;
import mpj2prv.internal.formats.extrae.Releases;
import mpj2prv.internal.merge.plan.Task;
import mpj2prv.internal.runtime.diagnostics.Anomaly;
import mpj2prv.internal.runtime.diagnostics.Tally;

/** Tells a task's release from its records. This extra pass is paid only on meeting a type of several meanings. */
final class ReleaseEvidence {
    private ReleaseEvidence() {}

    /** Returns one era of those that are {@code possible}. */
    static int choose(Task task, Catalog catalog, int possible, Tally tally) {
        Int2IntOpenHashMap erasByInput = gather(task, catalog);
        int[] inputs = erasByInput.keySet().toIntArray();
        Arrays.sort(inputs);
        int left = possible;
        for (int input : inputs) {
            int eras = erasByInput.get(input);
            for (EventEntry row : catalog.rowsFor(input)) {
                if (row.companion != 0 && !erasByInput.containsKey(row.companion)) {
                    eras &= ~row.releases;
                }
            }
            left = (left & eras) == 0 ? left : left & eras;
        }
        for (int input : inputs) {
            if (catalog.indexFor(left).find(input) == null) {
                tally.count(Anomaly.GUESSED_RELEASE, "type " + input + " fits releases " + Releases.describe(left));
                break;
            }
        }
        return Integer.highestOneBit(left);
    }

    /** For each known type in the task, the eras in which all its records make sense. */
    private static Int2IntOpenHashMap gather(Task task, Catalog catalog) {
        Int2IntOpenHashMap erasByInput = new Int2IntOpenHashMap();
        for (RecordFile file : task.allFiles()) {
            try (RecordCursor record = file.scan(task.start())) {
                while (record.next()) {
                    List<EventEntry> meanings = catalog.rowsFor(record.type());
                    int eras = 0;
                    for (int i = 0; i < meanings.size(); i++) {
                        EventEntry row = meanings.get(i);
                        eras |= row.fits == null || row.fits.test(record) ? row.releases : 0;
                    }
                    if (!meanings.isEmpty()) {
                        erasByInput.put(record.type(), erasByInput.getOrDefault(record.type(), Releases.ALL) & eras);
                    }
                }
            }
        }
        return erasByInput;
    }
}
