package mpj2prv.internal.extrae;

import java.nio.ByteBuffer;
import mpj2prv.internal.base.Limits;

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
    private long origin;
    private long bufferOffset;
    private int filled;
    private int start;
    private int type;
    private long time;
    private boolean damaged;

    public RecordCursor(RecordSource source, RecordFormat format, ByteBuffer buffer, long origin) {
        this.source = source;
        this.buffer = buffer.order(format.order());
        this.origin = origin;
        recordBytes = format.recordBytes();
        typeOffset = format.typeOffset();
        slots = format.counterSlots();
    }

    /** Moves on. Once it has returned false it must not be called again. */
    public boolean next() {
        start += recordBytes;
        if (start >= filled && !refill()) {
            return false;
        }
        type = buffer.getInt(start + typeOffset);
        time = buffer.getLong(start + TIME_OFFSET);
        long distance = time - origin + Limits.RUN_NANOSECONDS;
        if (type == 0 || (distance & -(2 * Limits.RUN_NANOSECONDS)) != 0) {
            damaged = true;
            return false;
        }
        return true;
    }

    private boolean refill() {
        bufferOffset += filled;
        filled = source.fill(buffer);
        start = 0;
        if (origin == UNKNOWN_ORIGIN && filled > 0) {
            origin = buffer.getLong(TIME_OFFSET);
        }
        return filled > 0;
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
        return buffer.getLong(start + VALUE_OFFSET);
    }

    /** Calls are written as a record with a value and then one with 0. */
    public boolean isBegin() {
        return value() != 0;
    }

    public long param() {
        return buffer.getLong(start);
    }

    public long param2() {
        return buffer.getLong(start + 8);
    }

    public int partner() {
        return buffer.getInt(start);
    }

    /** Unsigned, so that 2 GiB and more stay positive. */
    public long size() {
        return Integer.toUnsignedLong(buffer.getInt(start + 4));
    }

    public int tag() {
        return buffer.getInt(start + 8);
    }

    public int communicator() {
        return buffer.getInt(start + 12);
    }

    public long aux() {
        return buffer.getLong(start + 16);
    }

    public boolean gpuBegin() {
        return buffer.getInt(start) != 0;
    }

    public long gpuGrid() {
        return Integer.toUnsignedLong(buffer.getInt(start + 16));
    }

    public long gpuBlock() {
        return Integer.toUnsignedLong(buffer.getInt(start + 20));
    }

    public boolean hasCounters() {
        return buffer.getInt(start + typeOffset + Integer.BYTES) != 0;
    }

    public int slots() {
        return slots;
    }

    public long slot(int index) {
        return buffer.getLong(start + RecordFormat.COUNTERS_OFFSET + Long.BYTES * index);
    }

    /** The record as plain words, for copying it. */
    public long word(int index) {
        return buffer.getLong(start + Long.BYTES * index);
    }

    @Override
    public void close() {
        source.close();
    }
}
