package mpj2prv.internal.trace.segments;

import mpj2prv.internal.runtime.base.Bytes;
import mpj2prv.internal.runtime.base.Unchecked;
import mpj2prv.internal.runtime.store.Block;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.RecordBatch;

/** Reads a segment's items as records. */
final class ItemCursor {
    private final Segment segment;
    private final StoredTrace trace;
    private final Header header;
    private final Block block = new Block();
    private int nextBlock;
    private long base;
    private int item;
    private int following;
    private long head;
    private int knownRow = -1;
    private int knownThread;

    ItemCursor(Segment segment, StoredTrace trace) {
        this.segment = segment;
        this.trace = trace;
        header = trace.header();
    }

    boolean next() {
        if (following == block.end()) {
            if (nextBlock == segment.blocks().blocks()) {
                return false;
            }
            base = segment.blocks().stamp(nextBlock);
            segment.blocks().load(nextBlock++, block);
            following = block.start();
        }
        item = following;
        head = Unchecked.getLong(block.bytes(), item);
        following += Item.length(head);
        return true;
    }

    long time() {
        return base + Item.sinceBase(head);
    }

    /** Whether its item comes before the other's in the trace. */
    boolean precedes(ItemCursor other) {
        return time() != other.time() ? time() < other.time() : segment.order() < other.segment.order();
    }

    private int kind() {
        return (int) (head >>> Byte.SIZE) & 0xFF;
    }

    private int row() {
        return segment.firstRow() + Item.thread(head);
    }

    private int thread() {
        if ((kind() & Item.VIRTUAL) != 0) {
            return trace.places().threadIn(header, row(), Unchecked.getInt(block.bytes(), item + Item.HEADER_BYTES));
        }
        if (row() != knownRow) {
            knownRow = row();
            knownThread = trace.places().threadIn(header, knownRow, 0);
        }
        return knownThread;
    }

    /** For an item that is no message. {@code wanted} is by the slots of the event types. */
    void addStateAndEvents(boolean[] wanted, RecordBatch out) {
        byte[] in = block.bytes();
        int kind = kind();
        int cpu = trace.places().cpuOf(row());
        int thread = thread();
        long time = time();
        if ((kind & Item.STATE_MASK) != 0) {
            long end = Item.stateEnd(in, item, time, header.endTime());
            if (end > time) {
                out.state(cpu, thread, time, end, kind & Item.STATE_MASK);
            }
        }
        for (int at = item + Item.eventsOffset(kind); at < following; ) {
            int tag = Unchecked.getInt(in, at) & 0xFFFF;
            int length = tag & Item.LENGTH_MASK;
            int slot = tag >>> Item.LENGTH_BITS;
            at += Short.BYTES + (slot == TypeSlots.OTHER ? Integer.BYTES : 0);
            if (wanted[slot]) {
                int type = slot == TypeSlots.OTHER
                        ? Unchecked.getInt(in, at - Integer.BYTES)
                        : trace.segments().slots().typeIn(slot);
                long value = Bytes.lowBytes(Unchecked.getLong(in, at), length);
                out.event(
                        cpu,
                        thread,
                        time,
                        type,
                        length > Long.BYTES ? trace.ids().of(length, (int) value) : value);
            }
            at += length > Long.BYTES ? Integer.BYTES : length;
        }
    }

    /** Fills in the columns of {@link RecordBatch}, and returns the row. */
    long[] message(long[] row) {
        byte[] in = block.bytes();
        long body = (long) item + Item.bodyOffset(kind());
        boolean isLong = (kind() & Item.LONG) != 0;
        int receiver = Unchecked.getInt(in, item + Item.DURATION);
        row[RecordBatch.LOGICAL_SEND] = time();
        row[RecordBatch.SENDER] = thread();
        row[RecordBatch.SENDER_CPU] = trace.places().cpuOf(row());
        row[RecordBatch.PHYSICAL_SEND] = time() + Item.field(in, body + Item.PHYSICAL_SEND, isLong);
        row[RecordBatch.RECEIVER] = trace.places()
                .threadIn(header, receiver, isLong ? Unchecked.getInt(in, body + Item.RECEIVER_VIRTUAL_THREAD) : 0);
        row[RecordBatch.RECEIVER_CPU] = trace.places().cpuOf(receiver);
        row[RecordBatch.LOGICAL_RECEIVE] = time() + Item.field(in, body + Item.LOGICAL_RECEIVE, isLong);
        row[RecordBatch.PHYSICAL_RECEIVE] = time() + Item.field(in, body + Item.PHYSICAL_RECEIVE, isLong);
        row[RecordBatch.SIZE] = Item.field(in, body + Item.SIZE, isLong);
        row[RecordBatch.TAG] = Integer.toUnsignedLong(Unchecked.getInt(in, body + Item.TAG));
        return row;
    }
}
