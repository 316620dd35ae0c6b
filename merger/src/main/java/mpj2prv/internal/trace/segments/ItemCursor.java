package mpj2prv.internal.trace.segments;

import mpj2prv.internal.runtime.bytes.Bytes;
import mpj2prv.internal.runtime.bytes.Unchecked;
import mpj2prv.internal.runtime.store.Block;
import mpj2prv.internal.trace.Cells;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.RecordBatch;
import mpj2prv.internal.trace.Records;
import mpj2prv.internal.trace.Span;

/** Reads a segment's items as records. */
final class ItemCursor {
    private final Segment segment;
    private final Trace trace;
    private final Header header;
    private final TypeSlots slots;
    private final long until;
    private final Block block = new Block();
    private long[] fields;
    private int nextBlock;
    private long base;
    private int item;
    private int following;
    private long head;
    private int knownRow = -1;
    private int knownThread;

    /** Reads only the items within the span. */
    ItemCursor(Segment segment, Trace trace, Span span) {
        until = span.to();
        this.segment = segment;
        this.trace = trace;
        header = trace.definitions().header();
        slots = trace.segments().slots();
        if (span.from() > 0) {
            seek(span.from());
        }
    }

    /** Moves before the first item of that time or later. It finds the block by bisection, and so loads only a few. */
    private void seek(long time) {
        int low = 0;
        for (int high = segment.blocks().blocks(); high - low > 1; ) {
            int middle = (low + high) >>> 1;
            load(middle);
            next();
            if (time() < time) {
                low = middle;
            } else {
                high = middle;
            }
        }
        load(low);
        while (following < block.end() && base + Item.sinceBase(Unchecked.getLong(block.bytes(), following)) < time) {
            next();
        }
    }

    private void load(int index) {
        base = segment.blocks().stamp(index);
        segment.blocks().load(index, block);
        nextBlock = index + 1;
        following = block.start();
    }

    boolean next() {
        if (following == block.end()) {
            if (nextBlock == segment.blocks().blocks()) {
                return false;
            }
            load(nextBlock);
        }
        item = following;
        head = Unchecked.getLong(block.bytes(), item);
        following += Item.length(head);
        return time() < until;
    }

    long time() {
        return base + Item.sinceBase(head);
    }

    /** Whether this cursor's item comes before the other's in the trace. */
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

    /** Passes on the item's state and its wanted events. {@code wanted} is indexed by type slot, and is empty if no event is wanted. */
    void addStateAndEvents(boolean[] wanted, RecordBatch out) {
        byte[] in = block.bytes();
        int kind = kind();
        if (kind == Item.WIDE) {
            addWide(wanted, out);
            return;
        }
        int cpu = trace.places().cpuOf(row());
        int thread = thread();
        long time = time();
        if ((kind & Item.STATE_MASK) != 0) {
            long end = Item.stateEnd(in, item, time, header.endTime());
            if (end > time) {
                out.state(cpu, thread, time, end, kind & Item.STATE_MASK);
            }
        }
        boolean isBegun = false;
        for (int at = item + Item.eventsOffset(kind); at < following && wanted.length > 0; ) {
            int tag = Unchecked.getInt(in, at) & 0xFFFF;
            int length = tag & Item.LENGTH_MASK;
            int slot = tag >>> Item.LENGTH_BITS;
            at += Short.BYTES + (slot == TypeSlots.OTHER ? Integer.BYTES : 0);
            if (wanted[slot]) {
                int type = slot == TypeSlots.OTHER ? Unchecked.getInt(in, at - Integer.BYTES) : slots.typeIn(slot);
                long value = Bytes.lowBytes(Unchecked.getLong(in, at), length);
                if (!isBegun) {
                    out.beginEvents(cpu, thread, time, Item.MAX_BYTES / Short.BYTES);
                    isBegun = true;
                }
                out.addEvent(type, length > Long.BYTES ? trace.ids().of(length, (int) value) : value);
            }
            at += length > Long.BYTES ? Integer.BYTES : length;
        }
    }

    /** Reads a wide item into {@link #fields}, at the places that {@link Cells} gives, and returns where they end. */
    private int readWide() {
        fields = fields == null ? new long[Item.MAX_BYTES] : fields;
        int end = Cells.KIND;
        for (int at = item + Item.HEADER_BYTES; at < following; at += 1 + block.bytes()[at]) {
            fields[end++] = Bytes.getPacked(block.bytes(), at + 1, block.bytes()[at]);
        }
        return end;
    }

    private int threadAt(int field) {
        return header.thread(fields[field - 2], fields[field - 1], fields[field]);
    }

    private void addWide(boolean[] wanted, RecordBatch out) {
        int end = readWide();
        if (fields[Cells.KIND] == Records.STATE) {
            out.state(fields[Cells.CPU], threadAt(Cells.THREAD), time(), fields[Cells.END], fields[Cells.STATE_NUMBER]);
            return;
        }
        for (int pair = Cells.PAIRS; pair < end && wanted.length > 0; pair += 2) {
            if (wanted[slots.slotOf((int) fields[pair])]) {
                out.event(fields[Cells.CPU], threadAt(Cells.THREAD), time(), (int) fields[pair], fields[pair + 1]);
            }
        }
    }

    /** The message's flags, as {@link Cells} defines them. */
    long flags() {
        return Unchecked.getInt(block.bytes(), item + Item.DURATION) < 0 ? Cells.NOT_MPI : 0;
    }

    /** Fills in the columns of {@link RecordBatch}, and returns the row. */
    long[] message(long[] row) {
        if (kind() == Item.WIDE) {
            readWide();
            fields[0] = Cells.TAG;
            fields[Cells.THREAD] = threadAt(Cells.THREAD);
            fields[Cells.RECEIVER] = threadAt(Cells.RECEIVER);
            Records message = new Records(fields, 0, Cells.TAG + 1, 0);
            message.next();
            return RecordBatch.rowOf(message, row);
        }
        byte[] in = block.bytes();
        long body = (long) item + Item.bodyOffset(kind());
        boolean isLong = (kind() & Item.LONG) != 0;
        int receiver = Unchecked.getInt(in, item + Item.DURATION) & ~Item.NOT_MPI;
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
