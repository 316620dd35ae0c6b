package mpj2prv.internal.write;

import mpj2prv.internal.base.Bytes;
import mpj2prv.internal.plan.Layout;
import mpj2prv.internal.plan.Plan;
import mpj2prv.internal.plan.Task;
import mpj2prv.internal.runs.TypeSlots;

/** Texts that recur on every line, ready to be copied a word at a time: each row's numbers, and each event type. */
final class Phrases {
    /** An entry's length is in its last byte. */
    private static final int ROW_WORDS = 4;

    private static final int TYPE_WORDS = 2;

    private final long[] rows;
    private final long[] types = new long[TypeSlots.COUNT * TYPE_WORDS];
    private final byte[] scratch = new byte[(ROW_WORDS + 1) * Long.BYTES];

    Phrases(Plan plan, TypeSlots slots) {
        Layout layout = plan.layout();
        rows = new long[layout.rows() * ROW_WORDS];
        for (Task task : plan.tasks()) {
            for (int thread = 0; thread < task.threads().size(); thread++) {
                int row = task.firstRow() + thread;
                fill(
                        rows,
                        row,
                        ROW_WORDS,
                        layout.cpuOf(row),
                        layout.applicationOf(task.index()),
                        layout.numberOf(task.index()),
                        thread + 1);
            }
        }
        for (int slot = 0; slot < TypeSlots.COUNT; slot++) {
            if (slots.typeIn(slot) != 0) {
                fill(types, slot, TYPE_WORDS, slots.typeIn(slot));
            }
        }
    }

    private void fill(long[] table, int index, int words, int... numbers) {
        int at = 0;
        for (int number : numbers) {
            scratch[at] = ':';
            at = Digits.put(scratch, at + 1, Integer.toUnsignedLong(number));
        }
        scratch[at] = ':';
        scratch[words * Long.BYTES - 1] = (byte) (at + 1);
        for (int word = 0; word < words; word++) {
            table[index * words + word] = Bytes.getLong(scratch, word * Long.BYTES);
        }
    }

    /** Writes {@code :CPU:APPLICATION:TASK:THREAD:}. */
    int putRow(byte[] out, int at, int row) {
        int entry = row * ROW_WORDS;
        long last = rows[entry + 3];
        int length = (int) (last >>> 56);
        Bytes.putLong(out, at, rows[entry]);
        Bytes.putLong(out, at + 8, rows[entry + 1]);
        if (length > 16) {
            Bytes.putLong(out, at + 16, rows[entry + 2]);
            Bytes.putLong(out, at + 24, last);
        }
        return at + length;
    }

    /** Replaces the thread's number in the row that ends at {@code end}. */
    static int putVirtualThread(byte[] out, int end, int virtualThread) {
        int at = end - 1;
        while (out[at - 1] != ':') {
            at--;
        }
        at = Digits.put(out, at, virtualThread);
        out[at] = ':';
        return at + 1;
    }

    /** Writes {@code :TYPE:}. */
    int putType(byte[] out, int at, int slot) {
        long last = types[slot * TYPE_WORDS + 1];
        Bytes.putLong(out, at, types[slot * TYPE_WORDS]);
        Bytes.putLong(out, at + 8, last);
        return at + (int) (last >>> 56);
    }
}
