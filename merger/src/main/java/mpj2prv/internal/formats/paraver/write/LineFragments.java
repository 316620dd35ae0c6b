package mpj2prv.internal.formats.paraver.write;

import mpj2prv.internal.runtime.bytes.Bytes;
import mpj2prv.internal.runtime.bytes.Unchecked;
import mpj2prv.internal.trace.segments.Item;
import mpj2prv.internal.trace.segments.Places;
import mpj2prv.internal.trace.segments.TypeSlots;

/** Texts that recur on every line, ready to be copied a word at a time: each row's numbers, and each event type. */
final class LineFragments {
    // An entry's length is in its last byte.
    private static final int ROW_BYTES = 32;
    private static final int TYPE_BYTES = 16;
    private static final int STATE_BYTES = 8;

    private static final byte[] STATES = new byte[(Item.STATE_MASK + 1) * STATE_BYTES + Bytes.SLACK];

    static {
        for (int state = 0; state <= Item.STATE_MASK; state++) {
            fill(STATES, state, STATE_BYTES, '\n', state);
        }
    }

    final byte[] rows;
    final byte[] types = new byte[TypeSlots.COUNT * TYPE_BYTES];

    LineFragments(Places places, TypeSlots slots) {
        rows = new byte[places.rows() * ROW_BYTES + Bytes.SLACK];
        for (int row = 0; row < places.rows(); row++) {
            fill(rows, row, ROW_BYTES, ':', places.of(row));
        }
        for (int slot = 0; slot < TypeSlots.COUNT; slot++) {
            if (slots.typeIn(slot) != 0) {
                fill(types, slot, TYPE_BYTES, ':', slots.typeIn(slot));
            }
        }
    }

    /** Entries must be filled in order, since each may scribble on the next. */
    private static void fill(byte[] table, int index, int entryBytes, char last, int... numbers) {
        int start = index * entryBytes;
        int at = start;
        for (int number : numbers) {
            table[at] = ':';
            at = (int) Digits.put(table, at + 1, Integer.toUnsignedLong(number));
        }
        table[at] = (byte) last;
        table[start + entryBytes - 1] = (byte) (at + 1 - start);
    }

    /** Writes {@code :CPU:APPLICATION:TASK:THREAD:}. */
    static long putRow(byte[] rows, byte[] out, long at, long row) {
        long entry = row * ROW_BYTES;
        long length = Unchecked.getByte(rows, entry + ROW_BYTES - 1);
        Unchecked.putLong(out, at, Unchecked.getLong(rows, entry));
        Unchecked.putLong(out, at + 8, Unchecked.getLong(rows, entry + 8));
        if (length > 16) {
            Unchecked.putLong(out, at + 16, Unchecked.getLong(rows, entry + 16));
            Unchecked.putLong(out, at + 24, Unchecked.getLong(rows, entry + 24));
        }
        return at + length;
    }

    /** Replaces the thread's number in the row that ends at {@code end}. */
    static long putVirtualThread(byte[] out, long end, int virtualThread) {
        long at = end - 1;
        while (Unchecked.getByte(out, at - 1) != ':') {
            at--;
        }
        at = Digits.put(out, at, virtualThread);
        Unchecked.putByte(out, at, ':');
        return at + 1;
    }

    /** Writes {@code :TYPE:}. */
    static long putType(byte[] types, byte[] out, long at, long slot) {
        long last = Unchecked.getLong(types, slot * TYPE_BYTES + 8);
        Unchecked.putLong(out, at, Unchecked.getLong(types, slot * TYPE_BYTES));
        Unchecked.putLong(out, at + 8, last);
        return at + (last >>> 56);
    }

    /** Writes {@code :STATE} and ends the line. */
    static long putState(byte[] out, long at, long state) {
        long text = Unchecked.getLong(STATES, state * STATE_BYTES);
        Unchecked.putLong(out, at, text);
        return at + (text >>> 56);
    }
}
