package mpj2prv.internal.trace.segments;

import mpj2prv.internal.runtime.bytes.Unchecked;

/**
 * The layout of a segment's items. An item is what one thread does at one time: a state that begins and some events, or
 * a message that leaves.
 *
 * <pre>
 *  0  u8   length of the item
 *  1  u8   state (0 for none) or MESSAGE, and flags
 *  2  u16  thread
 *  4  u32  time since the base of its block
 *  8  u32  the state's duration, or the row that receives the message and the flag NOT_MPI
 * 12  u32  virtual thread, if VIRTUAL
 *     u64  the state's end, if LONG
 *     events, each: u16 slot of the type and length of the value; u32 type if it has no slot; value
 *     or the message: i32 each, its three other times since this one, its size and its tag;
 *         if LONG, what the first four hold beyond an int, and the receiver's virtual thread
 *     or, if WIDE, each field of the record's Paraver line: u8 length, then its low bytes
 * </pre>
 */
public final class Item {
    public static final int KIND = 1;
    public static final int DURATION = 8;
    public static final int HEADER_BYTES = 12;
    public static final int MAX_BYTES = 255;

    public static final int STATE_MASK = 0x3F;
    /** For a record of a trace file with a CPU, thread, state or tag that fits no shorter form. */
    public static final int WIDE = 0x3E;

    public static final int NOT_MPI = Integer.MIN_VALUE;

    public static final int MESSAGE = 0x3F;
    public static final int VIRTUAL = 0x40;
    public static final int LONG = 0x80;

    // Within a message's body.
    public static final int PHYSICAL_SEND = 0;
    public static final int LOGICAL_RECEIVE = 4;
    public static final int PHYSICAL_RECEIVE = 8;
    public static final int SIZE = 12;
    public static final int TAG = 16;
    public static final int MESSAGE_BYTES = 20;
    public static final int RECEIVER_VIRTUAL_THREAD = MESSAGE_BYTES + TAG;

    /** As a duration or an end: the state lasts until the trace ends, which no task knows by itself. */
    public static final int UNTIL_END = -1;

    public static final int LENGTH_BITS = 4;
    public static final int LENGTH_MASK = (1 << LENGTH_BITS) - 1;

    private Item() {}

    /** {@code head} is an item's first eight bytes. */
    public static int length(long head) {
        return (int) head & 0xFF;
    }

    /** Where the state's end, the events or the message begin. */
    public static int bodyOffset(int kind) {
        return HEADER_BYTES + (kind & VIRTUAL) / (VIRTUAL / Integer.BYTES);
    }

    /** The flags are in proportion to the bytes that they add, so this needs no branch. */
    public static int eventsOffset(int kind) {
        return HEADER_BYTES + (kind & (VIRTUAL | LONG)) / (VIRTUAL / Integer.BYTES);
    }

    /** Of the state of the item at {@code item}, which begins at {@code time}. */
    public static long stateEnd(byte[] in, long item, long time, long traceEnd) {
        int kind = Unchecked.getByte(in, item + KIND);
        int duration = Unchecked.getInt(in, item + DURATION);
        if ((kind & LONG) == 0) {
            return duration == UNTIL_END ? traceEnd : time + Integer.toUnsignedLong(duration);
        }
        long end = Unchecked.getLong(in, item + bodyOffset(kind));
        return end == UNTIL_END ? traceEnd : end;
    }

    /** One of a message's first four fields. */
    public static long field(byte[] in, long at, boolean isLong) {
        long low = Unchecked.getInt(in, at);
        return isLong ? low + ((long) Unchecked.getInt(in, at + MESSAGE_BYTES) << 32) : low;
    }

    public static int thread(long head) {
        return (int) head >>> 16;
    }

    public static long sinceBase(long head) {
        return head >>> 32;
    }
}
