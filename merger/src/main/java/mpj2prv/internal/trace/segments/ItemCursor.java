package mpj2prv.internal.trace.segments;

import mpj2prv.internal.runtime.bytes.Bytes;
import mpj2prv.internal.runtime.bytes.Unchecked;
import mpj2prv.internal.runtime.numbers.Bisection;
import mpj2prv.internal.runtime.store.Block;
import mpj2prv.internal.trace.Cells;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.LineFields;
import mpj2prv.internal.trace.RecordBatch;
import mpj2prv.internal.trace.RecordSink;
import mpj2prv.internal.trace.Records;
import mpj2prv.internal.trace.Span;

/** Reads a segment's items as records. */
final class ItemCursor {
    private final Segment segment;
    private final Ids ids;
    private final Header header;
    private final TypeSlots slots;
    private final Places places;
    private final int[] threadOfRow;
    private final int firstRow;
    private final long until;
    private final Block block = new Block();

    /** Room for an item's events as pairs of type and value, or for a wide item's record. Neither has more cells than the item has bytes. */
    private long[] fields = {};

    private int nextBlock;
    private long base;
    private int item;
    private int following;
    private long head;

    /** Reads only the items within the span. */
    ItemCursor(Segment segment, Trace trace, Span span) {
        until = span.to();
        this.segment = segment;
        ids = trace.ids();
        header = trace.definitions().header();
        slots = trace.segments().slots();
        places = trace.places();
        threadOfRow = trace.threadOfRow;
        firstRow = segment.firstRow();
        if (span.from() > 0) {
            seek(span.from());
        }
    }

    /** Moves before the first item of that time or later. It finds the block by bisection, and so loads only a few. */
    private void seek(long time) {
        load(Math.max(0, Bisection.countUpTo(time - 1, segment.blocks().blocks(), this::firstTimeIn) - 1));
        while (following < block.end() && base + Item.sinceBase(Unchecked.getLong(block.bytes(), following)) < time) {
            next();
        }
    }

    private long firstTimeIn(int index) {
        load(index);
        next();
        return time();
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
        return time() <= latestBefore(other);
    }

    /** The latest time at which an item of this segment comes before the other cursor's. */
    long latestBefore(ItemCursor other) {
        return other.time() - (segment.order() < other.segment.order() ? 0 : 1);
    }

    private int kind() {
        return (int) (head >>> Byte.SIZE) & 0xFF;
    }

    private int row() {
        return firstRow + Item.thread(head);
    }

    private int thread() {
        return threadIn(
                row(), (kind() & Item.VIRTUAL) == 0 ? 0 : Unchecked.getInt(block.bytes(), item + Item.HEADER_BYTES));
    }

    private int threadIn(int row, int virtualThread) {
        return virtualThread == 0 ? threadOfRow[row] : places.threadIn(header, row, virtualThread);
    }

    /** Passes on the item's state and its wanted events. {@code wanted} is indexed by type slot, and is empty if no event is wanted. */
    void addStateAndEvents(boolean[] wanted, RecordSink out) {
        byte[] in = block.bytes();
        int kind = kind();
        if (kind == Item.WIDE) {
            addWide(wanted, out);
            return;
        }
        int cpu = places.cpuOf(row());
        int thread = thread();
        long time = time();
        if ((kind & Item.STATE_MASK) != 0) {
            long end = Item.stateEnd(in, item, time, header.endTime());
            if (end > time) {
                out.state(cpu, thread, time, end, kind & Item.STATE_MASK);
            }
        }
        int events = wanted.length == 0 ? 0 : readEvents(wanted);
        if (events > 0) {
            out.events(cpu, thread, time, fields, events);
        }
    }

    /** Puts the item's wanted events into {@link #fields}, and returns their number. */
    private int readEvents(boolean[] wanted) {
        makeRoomForItem();
        byte[] in = block.bytes();
        long[] pairs = fields;
        int cell = 0;
        for (long at = (long) item + Item.eventsOffset(kind()), end = following; at < end; ) {
            int tag = Unchecked.getInt(in, at) & 0xFFFF;
            int length = tag & Item.LENGTH_MASK;
            int slot = tag >>> Item.LENGTH_BITS;
            at += Short.BYTES + (slot == TypeSlots.OTHER ? Integer.BYTES : 0);
            if (wanted[slot]) {
                long value = Bytes.lowBytes(Unchecked.getLong(in, at), length);
                pairs[cell++] = slot == TypeSlots.OTHER ? Unchecked.getInt(in, at - Integer.BYTES) : slots.typeIn(slot);
                pairs[cell++] = length > Long.BYTES ? ids.of(length, (int) value) : value;
            }
            at += length > Long.BYTES ? Integer.BYTES : length;
        }
        return cell / 2;
    }

    private void makeRoomForItem() {
        if (fields.length < Item.length(head)) {
            fields = new long[Item.length(head)];
        }
    }

    private Records readWide() {
        makeRoomForItem();
        int count = 0;
        for (int at = item + Item.HEADER_BYTES; at < following; at += 1 + block.bytes()[at]) {
            fields[++count] = Bytes.getPacked(block.bytes(), at + 1, block.bytes()[at]);
        }
        resolveThread(LineFields.THREAD);
        if (fields[LineFields.KIND] == Records.MESSAGE) {
            resolveThread(LineFields.RECEIVER);
        }
        fields[0] = LineFields.toCells(fields, 0, count);
        Records record = new Records(fields, 0, (int) fields[0] + 1, 0);
        record.next();
        return record;
    }

    private void resolveThread(int field) {
        fields[field] = header.thread(fields[field - 2], fields[field - 1], fields[field]);
    }

    private void addWide(boolean[] wanted, RecordSink out) {
        Records record = readWide();
        if (record.kind() == Records.STATE) {
            out.state(record.cpu(), record.thread(), time(), record.end(), record.state());
            return;
        }
        for (int event = 0; event < record.events() && wanted.length > 0; event++) {
            if (wanted[slots.slotOf(record.type(event))]) {
                out.event(record.cpu(), record.thread(), time(), record.type(event), record.value(event));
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
            return RecordBatch.rowOf(readWide(), row);
        }
        byte[] in = block.bytes();
        long body = (long) item + Item.bodyOffset(kind());
        boolean isLong = (kind() & Item.LONG) != 0;
        int receiver = Unchecked.getInt(in, item + Item.DURATION) & ~Item.NOT_MPI;
        row[RecordBatch.LOGICAL_SEND] = time();
        row[RecordBatch.SENDER] = thread();
        row[RecordBatch.SENDER_CPU] = places.cpuOf(row());
        row[RecordBatch.PHYSICAL_SEND] = time() + Item.field(in, body + Item.PHYSICAL_SEND, isLong);
        row[RecordBatch.RECEIVER] =
                threadIn(receiver, isLong ? Unchecked.getInt(in, body + Item.RECEIVER_VIRTUAL_THREAD) : 0);
        row[RecordBatch.RECEIVER_CPU] = places.cpuOf(receiver);
        row[RecordBatch.LOGICAL_RECEIVE] = time() + Item.field(in, body + Item.LOGICAL_RECEIVE, isLong);
        row[RecordBatch.PHYSICAL_RECEIVE] = time() + Item.field(in, body + Item.PHYSICAL_RECEIVE, isLong);
        row[RecordBatch.SIZE] = Item.field(in, body + Item.SIZE, isLong);
        row[RecordBatch.TAG] = Integer.toUnsignedLong(Unchecked.getInt(in, body + Item.TAG));
        return row;
    }
}
