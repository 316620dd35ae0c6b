package mpj2prv.internal.formats.extrae;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.IntPredicate;
import mpj2prv.internal.runtime.bytes.Unchecked;
import mpj2prv.internal.runtime.diagnostics.Limits;

/**
 * A view of one record at a time, read in place. It stops at the first record that cannot be real.
 *
 * <pre>
 *  0  partner  size  tag  communicator  aux   as a message
 *  0  param          param2                   in general
 *  0  begin          bytes       grid  block  on a GPU
 * 24  value, 32 time, 40 counter slots, then type and counter mark
 * </pre>
 *
 * Fields that a type does not use hold leftover stack bytes.
 */
public final class RecordCursor implements AutoCloseable {
    /** For scans made before the task's start is known: the first record's time stands in. */
    public static final long UNKNOWN_ORIGIN = Long.MIN_VALUE;

    private static final int VALUE_OFFSET = 24;
    private static final int TIME_OFFSET = 32;

    private final RecordSource source;
    private final ByteBuffer buffer;
    private final int recordBytes;
    private final int typeOffset;
    private final int slots;
    private final Object array;
    private final long address;
    private final boolean swapped;
    private TimeCheck check;
    private long origin;
    private long bufferOffset;
    private int filled;
    private int start;
    private int type;
    private long time;
    private boolean damaged;

    @SuppressWarnings("ByteBufferBackingArray") // the address includes the array's offset
    public RecordCursor(RecordSource source, RecordFormat format, ByteBuffer buffer, long origin) {
        this.source = source;
        this.buffer = buffer.order(format.order());
        this.origin = origin;
        array = buffer.hasArray() ? buffer.array() : null;
        address = Unchecked.addressOf(buffer);
        swapped = format.order() != ByteOrder.nativeOrder();
        recordBytes = format.recordBytes();
        typeOffset = format.typeOffset();
        slots = format.counterSlots();
        time = origin;
    }

    /** From now on, a time that the check does not trust is shown as that of the record before. */
    public RecordCursor checkedBy(TimeCheck newCheck) {
        check = newCheck;
        return this;
    }

    /** Moves on. Once it has returned false it must not be called again. */
    public boolean next() {
        start += recordBytes;
        if (start >= filled && !refill()) {
            return false;
        }
        int typeBefore = type;
        long timeBefore = time;
        type = intAt(typeOffset);
        time = longAt(TIME_OFFSET);
        return (type != 0 && !leaps(timeBefore, time)) || examine(typeBefore, timeBefore);
    }

    /** For a record that is all zeros, or whose time leaps. */
    private boolean examine(int typeBefore, long timeBefore) {
        long distance = time - origin + Limits.RUN_NANOSECONDS;
        damaged = type == 0 || (distance & -(2 * Limits.RUN_NANOSECONDS)) != 0;
        if (!damaged && check != null && !check.trusts(this, typeBefore, timeBefore)) {
            time = timeBefore;
        }
        return !damaged;
    }

    /** Whether the buffer holds that many more records, and none of them is earlier than {@code earliest}. */
    boolean isFollowedBy(int records, long earliest) {
        for (int at = start + recordBytes; at <= start + records * recordBytes; at += recordBytes) {
            if (at >= filled || buffer.getLong(at + TIME_OFFSET) < earliest) {
                return false;
            }
        }
        return true;
    }

    private boolean refill() {
        bufferOffset += filled;
        filled = source.fill(buffer);
        start = 0;
        if (origin == UNKNOWN_ORIGIN && filled > 0) {
            origin = buffer.getLong(TIME_OFFSET);
            time = origin;
        }
        return filled > 0;
    }

    /** How many records after the current one are at hand. */
    public int recordsAhead() {
        return (filled - start) / recordBytes - 1;
    }

    /** Of the record that many after the current one, which must be at hand. */
    public int typeAhead(int records) {
        return intAt(records * recordBytes + typeOffset);
    }

    /** Whether one record's time is so far from the last one's that {@link #next} may refuse or replace it. */
    public static boolean leaps(long before, long time) {
        return Long.compareUnsigned(time - before + TimeCheck.LEAP, 2 * TimeCheck.LEAP) >= 0;
    }

    public long timeAhead(int records) {
        return longAt(records * recordBytes + TIME_OFFSET);
    }

    /**
     * Moves on over the records at hand that have these types, and whose times need no check. Returns the latest time
     * that it has met.
     */
    public long passOver(IntPredicate types) {
        long last = time;
        long latest = time;
        int ahead = recordBytes;
        for (int end = filled - start; ahead < end && types.test(intAt(ahead + typeOffset)); ahead += recordBytes) {
            long next = longAt(ahead + TIME_OFFSET);
            if (leaps(last, next)) {
                break;
            }
            last = next;
            latest = Math.max(latest, next);
        }
        start += ahead - recordBytes;
        type = intAt(typeOffset);
        time = last;
        return latest;
    }

    /** Reads ahead if half the buffer has been used. The current record stays. */
    public void topUp() {
        if (start >= buffer.capacity() / 2) {
            int kept = filled - start;
            buffer.clear().put(0, buffer, start, kept);
            bufferOffset += start;
            start = 0;
            filled = kept
                    + source.fill(buffer.slice(kept, buffer.capacity() - kept).order(buffer.order()));
        }
    }

    /** Whether the cursor stopped at zeros or garbage rather than at the end. */
    public boolean isDamaged() {
        return damaged;
    }

    /** Of the current record in the source. */
    public long offset() {
        return bufferOffset + start;
    }

    public int type() {
        return type;
    }

    /** By the tracer's own clock. */
    public long time() {
        return time;
    }

    public long value() {
        return longAt(VALUE_OFFSET);
    }

    /** Calls are written as a record with a value and then one with 0. */
    public boolean isBegin() {
        return value() != 0;
    }

    public long param() {
        return longAt(0);
    }

    public long param2() {
        return longAt(8);
    }

    public int partner() {
        return intAt(0);
    }

    /** Unsigned, so that 2 GiB and more stay positive. */
    public long size() {
        return Integer.toUnsignedLong(intAt(4));
    }

    public int tag() {
        return intAt(8);
    }

    public int communicator() {
        return intAt(12);
    }

    public long aux() {
        return longAt(16);
    }

    public boolean gpuBegin() {
        return intAt(0) != 0;
    }

    public long gpuGrid() {
        return Integer.toUnsignedLong(intAt(16));
    }

    public long gpuBlock() {
        return Integer.toUnsignedLong(intAt(20));
    }

    public boolean hasCounters() {
        return intAt(typeOffset + Integer.BYTES) != 0;
    }

    public int slots() {
        return slots;
    }

    public long slot(int index) {
        return longAt(RecordFormat.COUNTERS_OFFSET + Long.BYTES * index);
    }

    /** The record as plain words, for copying it. */
    public long word(int index) {
        return Long.BYTES * index == TIME_OFFSET ? time : longAt(Long.BYTES * index);
    }

    /** Buffers hold whole records, and no offset comes from a record. */
    private long longAt(int offset) {
        assert start + offset + Long.BYTES <= buffer.capacity();
        long value = Unchecked.nativeLong(array, address + start + offset);
        return swapped ? Long.reverseBytes(value) : value;
    }

    private int intAt(int offset) {
        assert start + offset + Integer.BYTES <= buffer.capacity();
        int value = Unchecked.nativeInt(array, address + start + offset);
        return swapped ? Integer.reverseBytes(value) : value;
    }

    @Override
    public void close() {
        source.close();
    }
}
