package mpj2prv.internal.write;

import mpj2prv.internal.base.Bytes;
import mpj2prv.internal.base.Packer;
import mpj2prv.internal.runs.Item;
import mpj2prv.internal.runs.TypeSlots;
import mpj2prv.internal.unify.Ids;

/** Turns sorted {@link Item}s into Paraver's lines. Each worker has its own. */
final class LineFormatter {
    /** More than the longest item can come to. */
    private static final int TEXT_PER_ITEM = 2048;

    /** Short batches get this class compiled as whole methods, early. */
    private static final int BATCH = 32;

    private final Phrases phrases;
    private final Ids ids;
    private final long endTime;

    /** Times that are close share all but their last eight digits, so those are kept. */
    private long epoch = Long.MAX_VALUE / 2;

    private long epochText;
    private int epochLength;

    LineFormatter(Phrases phrases, Ids ids, long endTime) {
        this.phrases = phrases;
        this.ids = ids;
        this.endTime = endTime;
    }

    /** Each key holds an item's time since {@code start}, above the {@code placeBits} of its place in {@code in}. */
    void format(byte[] in, long[] keys, int count, int placeBits, long start, Packer text) {
        for (int first = 0; first < count; first += BATCH) {
            byte[] out = text.reserve(BATCH * TEXT_PER_ITEM);
            setEpoch(start + (keys[first] >>> placeBits), out, text.size());
            text.resize(batch(in, keys, first, Math.min(count, first + BATCH), placeBits, start, out, text.size()));
        }
    }

    private void setEpoch(long time, byte[] scratch, int at) {
        long high = time / Digits.EIGHT_DIGITS;
        if (high > 0 && high < Digits.EIGHT_DIGITS) {
            epoch = high * Digits.EIGHT_DIGITS;
            epochLength = Digits.putSmall(scratch, at, (int) high) - at;
            epochText = Bytes.getLong(scratch, at);
        }
    }

    private int batch(byte[] in, long[] keys, int first, int end, int placeBits, long start, byte[] out, int from) {
        int at = from;
        for (int i = first; i < end; i++) {
            at = item(in, (int) keys[i] & ((1 << placeBits) - 1), start + (keys[i] >>> placeBits), out, at);
        }
        return at;
    }

    private int item(byte[] in, int item, long time, byte[] out, int line) {
        long head = Bytes.getLong(in, item);
        int kind = Item.kind(head);
        int body = item + Item.HEADER_BYTES;
        int row = Bytes.getInt(in, item + WindowSorter.ROW);
        int virtualThread = 0;
        if ((kind & Item.VIRTUAL) != 0) {
            virtualThread = Bytes.getInt(in, body);
            body += Integer.BYTES;
        }
        int state = kind & Item.STATE_MASK;
        int duration = Bytes.getInt(in, item + Item.DURATION);
        if (state == Item.MESSAGE) {
            return message(in, body, duration, time, out, startLine(out, line, '3', row, virtualThread, time));
        }
        long end = duration == Item.UNTIL_END ? endTime : time + Integer.toUnsignedLong(duration);
        if ((kind & Item.LONG_STATE) != 0) {
            end = Bytes.getLong(in, body) == Item.UNTIL_END ? endTime : Bytes.getLong(in, body);
            body += Long.BYTES;
        }
        int itemEnd = item + Item.length(head);
        int next = line;
        if (state != 0 && end > time) {
            next = endState(out, startLine(out, line, '1', row, virtualThread, time), end, state);
        }
        return body == itemEnd
                ? next
                : events(in, body, itemEnd, out, startLine(out, next, '2', row, virtualThread, time));
    }

    /** Formatting this twice is faster than copying it, since reading bytes that were just written stalls the core. */
    private int startLine(byte[] out, int line, char kind, int row, int virtualThread, long time) {
        out[line] = (byte) kind;
        return putPlace(out, line + 1, row, virtualThread, time);
    }

    private int putPlace(byte[] out, int from, int row, int virtualThread, long time) {
        int at = phrases.putRow(out, from, row);
        return putTime(out, virtualThread == 0 ? at : Phrases.putVirtualThread(out, at, virtualThread), time);
    }

    private int endState(byte[] out, int from, long end, int state) {
        out[from] = ':';
        int at = putTime(out, from + 1, end);
        int tens = (state * 103) >>> 10;
        int ones = '0' + state - 10 * tens;
        Bytes.putInt(
                out, at, tens == 0 ? ':' | ones << 8 | '\n' << 16 : ':' | ('0' + tens) << 8 | ones << 16 | '\n' << 24);
        return at + (tens == 0 ? 3 : 4);
    }

    private int events(byte[] in, int first, int end, byte[] out, int from) {
        int at = from;
        for (int event = first; event < end; ) {
            int tag = Bytes.getInt(in, event) & 0xFFFF;
            int slot = tag >>> Item.LENGTH_BITS;
            int length = tag & ((1 << Item.LENGTH_BITS) - 1);
            event += Short.BYTES;
            if (slot == TypeSlots.OTHER) {
                at = putField(out, at, Integer.toUnsignedLong(Bytes.getInt(in, event)));
                out[at++] = ':';
                event += Integer.BYTES;
            } else {
                at = phrases.putType(out, at, slot);
            }
            long value = Bytes.getPacked(in, event, length);
            if (length > Long.BYTES) {
                value = ids.of(length, (int) value);
                length = Integer.BYTES;
            }
            at = Digits.put(out, at, value);
            event += length;
        }
        out[at] = '\n';
        return at + 1;
    }

    private int message(byte[] in, int body, int receiverRow, long time, byte[] out, int from) {
        int lengths = Bytes.getInt(in, body);
        int field = body + Integer.BYTES;
        long physicalSend = time + Bytes.unzigzag(Bytes.getPacked(in, field, lengths));
        field += lengths & 15;
        long logicalReceive = time + Bytes.unzigzag(Bytes.getPacked(in, field, lengths >>> 4));
        field += (lengths >>> 4) & 15;
        long physicalReceive = time + Bytes.unzigzag(Bytes.getPacked(in, field, lengths >>> 8));
        field += (lengths >>> 8) & 15;
        int virtualThread = (int) Bytes.getPacked(in, field, lengths >>> 12);
        field += (lengths >>> 12) & 15;
        long size = Bytes.getPacked(in, field, lengths >>> 16);
        field += (lengths >>> 16) & 15;

        out[from] = ':';
        int at = putPlace(out, putTime(out, from + 1, physicalSend), receiverRow, virtualThread, logicalReceive);
        out[at] = ':';
        at = putField(out, putTime(out, at + 1, physicalReceive), size);
        at = putField(out, at, Bytes.getPacked(in, field, lengths >>> 20));
        out[at] = '\n';
        return at + 1;
    }

    private int putTime(byte[] out, int at, long time) {
        long since = time - epoch;
        if (since < 0 || since >= Digits.EIGHT_DIGITS) {
            return Digits.put(out, at, time);
        }
        Bytes.putLong(out, at, epochText);
        Bytes.putLong(out, at + epochLength, Digits.padded((int) since));
        return at + epochLength + Long.BYTES;
    }

    private static int putField(byte[] out, int at, long value) {
        out[at] = ':';
        return Digits.put(out, at + 1, value);
    }
}
