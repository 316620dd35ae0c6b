package mpj2prv.internal.formats.paraver.write;

import mpj2prv.internal.formats.gzip.MarkMatcher;
import mpj2prv.internal.formats.gzip.MarkedMembers;
import mpj2prv.internal.runtime.bytes.Bytes;
import mpj2prv.internal.runtime.bytes.Packer;
import mpj2prv.internal.runtime.bytes.Unchecked;
import mpj2prv.internal.trace.Records;
import mpj2prv.internal.trace.segments.Ids;
import mpj2prv.internal.trace.segments.Item;
import mpj2prv.internal.trace.segments.TypeSlots;

/**
 * Turns sorted {@link Item}s into Paraver's lines. Each worker has its own. The steps are small and pass few values
 * on, so that those stay in registers.
 */
final class LineFormatter {
    /** More than the longest item can come to. */
    private static final int TEXT_PER_ITEM = 2048;

    /** Short batches get this class compiled as whole methods, early. */
    private static final int BATCH = 32;

    /** A value of this many bytes has at most eight digits. */
    private static final int SMALL_VALUE_BYTES = 3;

    // The families of marks. An event's is its type's slot.
    private static final int TIMES = TypeSlots.COUNT;
    private static final int SIZES = TIMES + 1;
    private static final int ROW_FAMILIES = MarkMatcher.FAMILIES / 4;
    private static final int FIRST_ROW = MarkMatcher.FAMILIES - ROW_FAMILIES;

    private final byte[] rows;
    private final byte[] types;
    private final Ids ids;
    private final long endTime;

    /** Null unless the text is compressed as it is written. */
    final MarkedMembers members;

    private final MarkMatcher matcher;

    // Times that are close share all but their last eight digits, so those are kept.
    private final byte[] scratch = new byte[32];
    private long epoch;
    private long epochText;
    private long epochLength;
    private long firstOfEpoch;
    private long endOfEpoch;

    LineFormatter(LineFragments fragments, Ids ids, long endTime, MarkedMembers members) {
        this.members = members;
        matcher = members == null ? null : members.matcher;
        rows = fragments.rows;
        types = fragments.types;
        this.ids = ids;
        this.endTime = endTime;
    }

    /** Each key holds an item's time since {@code start}, above the {@code placeBits} of its place in {@code in}. */
    void format(byte[] in, long[] keys, int count, int placeBits, long start, Packer text) {
        // The size is stored rarely, since its cache line holds that of the next window, which another core formats.
        int at = text.size();
        byte[] out = text.array();
        for (int first = 0; first < count; first += BATCH) {
            if (out.length - at < BATCH * TEXT_PER_ITEM) {
                text.resize(at);
                out = text.reserve(BATCH * TEXT_PER_ITEM);
            }
            at = batch(in, keys, first, Math.min(count, first + BATCH), placeBits, start, out, at);
            if (members != null) {
                text.resize(at);
                members.take(text);
                at = text.size();
                out = text.array();
            }
        }
        text.resize(at);
    }

    private int batch(byte[] in, long[] keys, int first, int end, int placeBits, long start, byte[] out, int from) {
        setEpoch(start + (keys[first] >>> placeBits));
        long at = from;
        fetch(in, keys, first, end, placeBits);
        for (int i = first; i < end; i++) {
            at = item(in, keys[i] & ((1L << placeBits) - 1), start + (keys[i] >>> placeBits), out, at);
        }
        return (int) at;
    }

    /** Items lie scattered. A loop this short waits for many of them at once, and the formatting then for none. */
    private void fetch(byte[] in, long[] keys, int first, int end, int placeBits) {
        int sum = 0;
        for (int i = first; i < end; i++) {
            sum += Unchecked.getByte(in, keys[i] & ((1L << placeBits) - 1));
        }
        // Unused loads would be compiled away.
        scratch[0] = (byte) sum;
    }

    private void setEpoch(long time) {
        long high = Math.min(time / Digits.EIGHT_DIGITS, Digits.EIGHT_DIGITS - 1);
        epoch = high * Digits.EIGHT_DIGITS;
        // The first epoch has no text, and begins where times have eight digits.
        epochLength = Digits.put(scratch, 0, high) * Long.signum(high);
        epochText = Unchecked.getLong(scratch, 0);
        firstOfEpoch = Math.max(epoch, Digits.EIGHT_DIGITS / 10);
        endOfEpoch = epoch + Digits.EIGHT_DIGITS;
    }

    private long item(byte[] in, long item, long time, byte[] out, long line) {
        int kind = Unchecked.getByte(in, item + Item.KIND);
        if ((kind & Item.STATE_MASK) >= Item.WIDE) {
            return kind == Item.WIDE ? wide(in, item, out, line) : message(in, item, time, out, line);
        }
        if ((kind & (Item.VIRTUAL | Item.LONG)) == 0 && kind != 0 && time >= firstOfEpoch) {
            long stateEnd = time + Integer.toUnsignedLong(Unchecked.getInt(in, item + Item.DURATION));
            if (stateEnd < endOfEpoch && stateEnd > time) {
                return usualItem(in, item, time, stateEnd, out, line);
            }
        }
        long next = (kind & Item.STATE_MASK) == 0 ? line : state(in, item, time, out, line);
        long end = item + Unchecked.getByte(in, item);
        long first = item + Item.eventsOffset(kind);
        return first == end ? next : events(in, first, end, out, startLine('2', in, item, time, out, next));
    }

    /** A state that lies within the epoch, and perhaps events, whose line begins alike. */
    private long usualItem(byte[] in, long item, long time, long stateEnd, byte[] out, long line) {
        long row = Unchecked.getInt(in, item + WindowSorter.ROW);
        long digits = Digits.padded(time - epoch);
        Unchecked.putByte(out, line, '1');
        long at = putRow(out, line + 1, row, time);
        markTime(at - 1, time);
        at = putInEpoch(out, at, digits);
        markTime(at, stateEnd);
        Unchecked.putByte(out, at, ':');
        at = putInEpoch(out, at + 1, Digits.padded(stateEnd - epoch));
        at = LineFragments.putState(out, at, Unchecked.getByte(in, item + Item.KIND));
        long end = item + Unchecked.getByte(in, item);
        if (end == item + Item.HEADER_BYTES) {
            return at;
        }
        Unchecked.putByte(out, at, '2');
        at = putInEpoch(out, putRow(out, at + 1, row, time), digits);
        return events(in, item + Item.HEADER_BYTES, end, out, at);
    }

    /** An event's value is unsigned. Any other field that seems negative is so. */
    private static long wide(byte[] in, long item, byte[] out, long line) {
        long at = line;
        int end = (int) item + Unchecked.getByte(in, item);
        boolean isEvent = in[(int) item + Item.HEADER_BYTES + 1] == Records.EVENTS;
        for (int field = (int) item + Item.HEADER_BYTES, next; field < end; field = next) {
            long value = Bytes.getPacked(in, field + 1, in[field]);
            next = field + 1 + in[field];
            if (value < 0 && !(isEvent && next == end)) {
                Unchecked.putByte(out, at++, '-');
                value = -value;
            }
            at = Digits.put(out, at, value);
            Unchecked.putByte(out, at++, next == end ? '\n' : ':');
        }
        return at;
    }

    /** Formatting this twice is faster than copying it, since reading bytes that were just written stalls the core. */
    private long startLine(char kind, byte[] in, long item, long time, byte[] out, long line) {
        Unchecked.putByte(out, line, kind);
        long at = putRow(out, line + 1, Unchecked.getInt(in, item + WindowSorter.ROW), time);
        if ((Unchecked.getByte(in, item + Item.KIND) & Item.VIRTUAL) != 0) {
            at = LineFragments.putVirtualThread(out, at, Unchecked.getInt(in, item + Item.HEADER_BYTES));
        }
        return putTime(out, at, time);
    }

    private long state(byte[] in, long item, long time, byte[] out, long line) {
        int kind = Unchecked.getByte(in, item + Item.KIND);
        int duration = Unchecked.getInt(in, item + Item.DURATION);
        long end = time + Integer.toUnsignedLong(duration);
        if (duration == Item.UNTIL_END || (kind & Item.LONG) != 0) {
            end = Item.stateEnd(in, item, time, endTime);
            if (end <= time) {
                return line;
            }
        }
        long at = putTimeField(out, startLine('1', in, item, time, out, line), end);
        return LineFragments.putState(out, at, kind & Item.STATE_MASK);
    }

    private long events(byte[] in, long first, long end, byte[] out, long from) {
        long at = from;
        for (int event = (int) first; event < (int) end; ) {
            long word = Unchecked.getLong(in, event);
            int length = (int) word & Item.LENGTH_MASK;
            long slot = (word & 0xFFFF) >>> Item.LENGTH_BITS;
            if (length <= SMALL_VALUE_BYTES && slot != TypeSlots.OTHER) {
                mark(at, slot, Bytes.lowBytes(word >>> Short.SIZE, length));
                at = LineFragments.putType(types, out, at, slot);
                at = length <= 1
                        ? Digits.putByte(out, at, (int) (word >>> Short.SIZE) & -length)
                        : Digits.putSmall(out, at, Bytes.lowBytes(word >>> Short.SIZE, length));
                event += Short.BYTES + length;
            } else {
                at = anyEvent(in, event, out, at);
                event += Short.BYTES
                        + (slot == TypeSlots.OTHER ? Integer.BYTES : 0)
                        + (length > Long.BYTES ? Integer.BYTES : length);
            }
        }
        Unchecked.putByte(out, at, '\n');
        return at + 1;
    }

    private long anyEvent(byte[] in, long event, byte[] out, long from) {
        int tag = Unchecked.getInt(in, event) & 0xFFFF;
        int length = tag & Item.LENGTH_MASK;
        long field = event + Short.BYTES;
        long at;
        if (tag >>> Item.LENGTH_BITS == TypeSlots.OTHER) {
            at = putField(out, from, Integer.toUnsignedLong(Unchecked.getInt(in, field)));
            Unchecked.putByte(out, at++, ':');
            field += Integer.BYTES;
        } else {
            at = LineFragments.putType(types, out, from, tag >>> Item.LENGTH_BITS);
        }
        long value = Bytes.lowBytes(Unchecked.getLong(in, field), length);
        mark(from, tag >>> Item.LENGTH_BITS, value);
        return Digits.put(out, at, length > Long.BYTES ? ids.of(length, (int) value) : value);
    }

    private long message(byte[] in, long item, long time, byte[] out, long line) {
        int kind = Unchecked.getByte(in, item + Item.KIND);
        long body = item + Item.bodyOffset(kind);
        boolean isLong = (kind & Item.LONG) != 0;
        long at = startLine('3', in, item, time, out, line);
        at = putTimeField(out, at, time + Item.field(in, body + Item.PHYSICAL_SEND, isLong));
        at = putRow(
                out,
                at,
                Unchecked.getInt(in, item + Item.DURATION) & ~Item.NOT_MPI,
                time + Item.field(in, body + Item.LOGICAL_RECEIVE, isLong));
        if (isLong && Unchecked.getInt(in, body + Item.RECEIVER_VIRTUAL_THREAD) != 0) {
            at = LineFragments.putVirtualThread(out, at, Unchecked.getInt(in, body + Item.RECEIVER_VIRTUAL_THREAD));
        }
        at = putTime(out, at, time + Item.field(in, body + Item.LOGICAL_RECEIVE, isLong));
        at = putTimeField(out, at, time + Item.field(in, body + Item.PHYSICAL_RECEIVE, isLong));
        mark(at, SIZES, Unchecked.getInt(in, body + Item.SIZE) * 31L + Unchecked.getInt(in, body + Item.TAG));
        at = putField(out, at, Item.field(in, body + Item.SIZE, isLong));
        at = putField(out, at, Integer.toUnsignedLong(Unchecked.getInt(in, body + Item.TAG)));
        Unchecked.putByte(out, at, '\n');
        return at + 1;
    }

    /** A row that is followed by the same time as before, as in a state's line and its events', matches together with that. */
    private long putRow(byte[] out, long at, long row, long time) {
        mark(at, FIRST_ROW + (row & (ROW_FAMILIES - 1)), time);
        return LineFragments.putRow(rows, out, at, row);
    }

    private void markTime(long colon, long time) {
        mark(colon, TIMES, time);
    }

    private void mark(long at, long family, long value) {
        if (matcher != null) {
            matcher.mark(at, family, value);
        }
    }

    private long putTime(byte[] out, long at, long time) {
        markTime(at - 1, time);
        if (time < firstOfEpoch || time >= endOfEpoch) {
            return Digits.putLarge(out, at, time);
        }
        return putInEpoch(out, at, Digits.padded(time - epoch));
    }

    private long putInEpoch(byte[] out, long at, long lastDigits) {
        Unchecked.putLong(out, at, epochText);
        Unchecked.putLong(out, at + epochLength, lastDigits);
        return at + epochLength + Long.BYTES;
    }

    private long putTimeField(byte[] out, long at, long time) {
        Unchecked.putByte(out, at, ':');
        return putTime(out, at + 1, time);
    }

    private static long putField(byte[] out, long at, long value) {
        Unchecked.putByte(out, at, ':');
        return Digits.put(out, at + 1, value);
    }
}
