package mpj2prv.internal.trace.segments;

import it.unimi.dsi.fastutil.bytes.ByteArrays;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.SplittableRandom;
import mpj2prv.internal.runtime.bytes.Bytes;
import mpj2prv.internal.runtime.bytes.Unchecked;
import mpj2prv.internal.runtime.store.BlockStore;
import mpj2prv.internal.trace.RecordBatch;
import mpj2prv.internal.trace.Records;
import mpj2prv.internal.trace.Reference;

/** Encodes one segment after another. Times must not step back within a segment. */
final class SegmentWriter {
    /**
     * A state's duration can be filled in while its item is in this buffer. Which states miss that decides their
     * place among records of the same time, so the size must not follow any option.
     */
    private static final int BUFFER_BYTES = BlockStore.MAX_BLOCK_BYTES - Item.MAX_BYTES;

    /** A worker has a writer for each lane. */
    private static final int LANE_BUFFER_BYTES = 1 << 13;

    private static final int LARGEST_EVENT = Short.BYTES + Integer.BYTES + Long.BYTES;
    private static final long LARGEST_U32 = 0xFFFF_FFFFL;
    private static final long NO_ITEM = -1;
    private static final int RECENT_BITS = 9;

    private final RankSegments segments;
    private final TypeSlots slots;

    private final IntArrayList blockEnds = new IntArrayList();
    private final LongArrayList samples = new LongArrayList();

    /** Sampling at a fixed stride would fall in step with the traced program's loops. */
    private final SplittableRandom jitter = new SplittableRandom();

    /** Types with their slots, which are known to be marked as used. Type 0 has slot 0, so zeros are true too. */
    private final byte[] recentSlots = new byte[Long.BYTES << RECENT_BITS];

    private byte[] buffer = new byte[0];
    private int bufferBytes;
    private Segment segment;
    private long stored;
    private long base;
    private int filled;
    private int blockStart;
    private long nextSample;
    private int nextChore;
    private int item;
    private long itemActor;
    private long latest;

    // The latest reading's types; their slots, or null if one has none; and a bit for each that has not occurred yet.
    private int[] readingTypes;
    private int[] readingTags;
    private int unusedTags;

    SegmentWriter(RankSegments segments) {
        this.segments = segments;
        slots = segments.slots();
        nextSample = jitter.nextInt(segments.sampleBytes());
    }

    void start(TaskThreads task, Segment.Kind kind) {
        start(task, kind, task instanceof Lane ? LANE_BUFFER_BYTES : BUFFER_BYTES);
    }

    /** For a caller that knows each state's end when it adds the state. Then the buffer's size does not change the items. */
    void start(TaskThreads task, Segment.Kind kind, int wantedBytes) {
        bufferBytes = Math.min(wantedBytes, BUFFER_BYTES);
        buffer = ByteArrays.ensureCapacity(buffer, bufferBytes + Item.MAX_BYTES + 2 * Bytes.SLACK, 0);
        item = 0;
        segment = new Segment(
                kind.orderIn(task.index(), task instanceof Lane lane ? lane.number() : 0),
                task.firstRow(),
                segments.newChain(task.index()));
        nextSample -= stored;
        stored = 0;
        base = 0;
        latest = 0;
        nextChore = 0;
        itemActor = NO_ITEM;
    }

    void finish() {
        flush();
        if (stored > 0) {
            segments.add(segment, samples);
        }
        samples.clear();
    }

    boolean accepts(long time) {
        return time >= latest;
    }

    /** Keeps the place for a state whose end is not known yet. */
    long reserveState(long actor, long time) {
        if (time != latest
                || actor != itemActor
                || (Unchecked.getByte(buffer, item + Item.KIND) & Item.STATE_MASK) != 0) {
            begin(actor, time, 0);
        }
        return stored + item;
    }

    /** For a time that is later than any before. */
    long reserveStateWithEvent(long actor, long time, int type, long value) {
        begin(actor, time, 0);
        append(type, value, 0);
        return stored + item;
    }

    /** Returns false if the place is out of reach or the duration too long for it. */
    boolean fillState(long place, int state, long duration) {
        if (place < stored || duration >= LARGEST_U32) {
            return false;
        }
        long at = place - stored;
        Unchecked.putByte(buffer, at + Item.KIND, Unchecked.getByte(buffer, at + Item.KIND) | state);
        Unchecked.putInt(buffer, at + Item.DURATION, (int) duration);
        return true;
    }

    /** For a state whose end is known, and lies after its begin. */
    void state(long actor, long time, int state, long end) {
        if (end - time >= LARGEST_U32) {
            longState(actor, time, state, end);
        } else if (time == latest) {
            fillState(reserveState(actor, time), state, end - time);
        } else {
            begin(actor, time, state);
            Unchecked.putInt(buffer, item + Item.DURATION, (int) (end - time));
        }
    }

    void longState(long actor, long time, int state, long end) {
        begin(actor, time, state | Item.LONG);
        Unchecked.putLong(buffer, filled, end);
        end(filled + Long.BYTES);
    }

    /** {@code reference} is a {@link Reference#code}. */
    void event(long actor, long time, int type, long value, int reference) {
        if (time != latest || actor != itemActor || filled - item > Item.MAX_BYTES - LARGEST_EVENT) {
            begin(actor, time, 0);
        }
        append(type, value, reference);
    }

    /** As {@link #event} for the record's events, which refer to nothing. */
    void events(long actor, long time, Records events) {
        if (time != latest || actor != itemActor) {
            begin(actor, time, 0);
        }
        moreEvents(events, 0);
    }

    /** Adds the record's events from {@code first} on, at the thread and time of the latest item. */
    void moreEvents(Records events, int first) {
        int at = filled;
        for (int event = first, count = events.events(); event < count; event++) {
            if (at - item > Item.MAX_BYTES - LARGEST_EVENT) {
                end(at);
                begin(itemActor, latest, 0);
                at = filled;
            }
            at = putEvent(at, events.type(event), events.value(event), 0);
        }
        end(at);
    }

    private void append(int type, long value, int reference) {
        end(putEvent(filled, type, value, reference));
    }

    /** Returns where the event ends. */
    private int putEvent(int from, int type, long value, int reference) {
        int slot = slotOf(type);
        int length = reference == 0 ? Bytes.packedLength(value) : Integer.BYTES;
        int at = from;
        Unchecked.putInt(buffer, at, (slot << Item.LENGTH_BITS) | (reference == 0 ? length : reference));
        at += Short.BYTES;
        if (slot == TypeSlots.OTHER) {
            Unchecked.putInt(buffer, at, type);
            at += Integer.BYTES;
        }
        Unchecked.putLong(buffer, at, value);
        return at + length;
    }

    private int slotOf(int type) {
        int place = (type * 0x9E3779B9) >>> (Integer.SIZE - RECENT_BITS);
        long recent = Unchecked.getLong(recentSlots, (long) place * Long.BYTES);
        return (int) recent == type ? (int) (recent >>> 32) : findSlot(type, place);
    }

    private int findSlot(int type, int place) {
        int slot = slots.slotOf(type);
        segments.use(slot);
        Unchecked.putLong(recentSlots, (long) place * Long.BYTES, (long) slot << 32 | Integer.toUnsignedLong(type));
        return slot;
    }

    /** As {@link #event} for each value that is not negative, but faster. Does nothing if it returns false. */
    boolean reading(long actor, long time, int[] types, long[] values) {
        if (types != readingTypes) {
            findReadingTags(types);
        }
        int[] tags = readingTags;
        if (time != latest
                || actor != itemActor
                || tags == null
                || filled - item + tags.length * LARGEST_EVENT > Item.MAX_BYTES) {
            return false;
        }
        end((int) putReading(buffer, filled, tags, values));
        if (unusedTags != 0) {
            markUsedTags(values);
        }
        return true;
    }

    private static long putReading(byte[] out, long from, int[] tags, long[] values) {
        long at = from;
        for (int i = 0; i < tags.length; i++) {
            int length = Bytes.packedLength(values[i]);
            Unchecked.putInt(out, at, tags[i] | length);
            Unchecked.putLong(out, at + Short.BYTES, values[i]);
            // What follows overwrites a negative value.
            at += (Short.BYTES + length) & ~(values[i] >> 63);
        }
        return at;
    }

    private void markUsedTags(long[] values) {
        for (int i = 0; i < readingTags.length; i++) {
            if (values[i] >= 0 && (unusedTags & (1 << i)) != 0) {
                unusedTags ^= 1 << i;
                segments.use(readingTags[i] >>> Item.LENGTH_BITS);
            }
        }
    }

    private void findReadingTags(int[] types) {
        readingTypes = types;
        readingTags = new int[types.length];
        unusedTags = 0;
        for (int i = 0; readingTags != null && i < types.length; i++) {
            unusedTags |= types[i] == 0 ? 0 : 1 << i;
            readingTags[i] = slots.slotOf(types[i]) << Item.LENGTH_BITS;
            readingTags = types[i] != 0 && slots.slotOf(types[i]) == TypeSlots.OTHER ? null : readingTags;
        }
    }

    /** {@code fields} are those of a Paraver line, and must fit an item. {@code flags} is {@link Item#NOT_MPI} or 0. */
    void wide(long time, LongList fields, int flags) {
        begin(0, time, Item.WIDE);
        Unchecked.putInt(buffer, item + Item.DURATION, flags);
        for (int i = 0; i < fields.size(); i++) {
            int length = Bytes.packedLength(fields.getLong(i));
            buffer[filled] = (byte) length;
            Bytes.putLong(buffer, filled + 1, fields.getLong(i));
            end(filled + 1 + length);
        }
        itemActor = NO_ITEM;
    }

    /** Takes the receiver's row, the times, the size and the tag from the columns of {@link RecordBatch}. */
    void message(long[] message, long sender, int virtualReceiver, int flags) {
        long time = message[RecordBatch.LOGICAL_SEND];
        begin(sender, time, Item.MESSAGE);
        Unchecked.putInt(buffer, item + Item.DURATION, (int) message[RecordBatch.RECEIVER] | flags);
        long beyond = putField(Item.PHYSICAL_SEND, message[RecordBatch.PHYSICAL_SEND] - time)
                | putField(Item.LOGICAL_RECEIVE, message[RecordBatch.LOGICAL_RECEIVE] - time)
                | putField(Item.PHYSICAL_RECEIVE, message[RecordBatch.PHYSICAL_RECEIVE] - time)
                | putField(Item.SIZE, message[RecordBatch.SIZE])
                | virtualReceiver;
        Unchecked.putInt(buffer, filled + Item.TAG, (int) message[RecordBatch.TAG]);
        if (beyond == 0) {
            end(filled + Item.MESSAGE_BYTES);
        } else {
            buffer[item + Item.KIND] |= (byte) Item.LONG;
            Unchecked.putInt(buffer, filled + Item.RECEIVER_VIRTUAL_THREAD, virtualReceiver);
            end(filled + 2 * Item.MESSAGE_BYTES);
        }
    }

    /** Writes both parts of a message's field, and returns the second, which is usually 0 and not kept. */
    private long putField(long offset, long value) {
        long beyond = Bytes.beyondInt(value);
        Unchecked.putInt(buffer, filled + offset, (int) value);
        Unchecked.putInt(buffer, filled + offset + Item.MESSAGE_BYTES, (int) beyond);
        return beyond;
    }

    private void begin(long actor, long time, int kind) {
        if (filled >= nextChore || time - base > LARGEST_U32) {
            flushOrSample(time);
        }
        item = filled;
        itemActor = actor;
        latest = time;
        int virtualThread = Actor.virtualThread(actor);
        long head = ((time - base) << 32) | ((long) Actor.thread(actor) << 16) | ((long) kind << 8);
        if (virtualThread == 0) {
            Unchecked.putLong(buffer, item, head | Item.HEADER_BYTES);
            filled = item + Item.HEADER_BYTES;
        } else {
            Unchecked.putLong(buffer, item, head | (Item.VIRTUAL << 8));
            Unchecked.putInt(buffer, item + Item.HEADER_BYTES, virtualThread);
            end(item + Item.HEADER_BYTES + Integer.BYTES);
        }
    }

    private void end(int at) {
        filled = at;
        Unchecked.putByte(buffer, item, at - item);
    }

    /** Does the rare work that one comparison in {@link #begin} guards: storing the buffer, ending a block, and taking a sample. */
    private void flushOrSample(long time) {
        if (filled >= bufferBytes || time - base > LARGEST_U32) {
            flush();
            base = time;
        }
        if (filled - blockStart >= segments.blockBytes()) {
            blockEnds.add(filled);
            blockStart = filled;
        }
        while (stored + filled >= nextSample) {
            samples.add(time);
            samples.add(segment.order());
            samples.add(stored + filled);
            nextSample += segments.sampleBytes() / 2 + jitter.nextInt(segments.sampleBytes());
        }
        nextChore = (int) Math.min(nextSample - stored, Math.min(bufferBytes, blockStart + segments.blockBytes()));
    }

    private void flush() {
        blockEnds.add(filled);
        for (int i = 0, from = 0; i < blockEnds.size(); from = blockEnds.getInt(i++)) {
            if (blockEnds.getInt(i) > from) {
                segment.blocks().append(buffer, from, blockEnds.getInt(i) - from, base);
            }
        }
        blockEnds.clear();
        stored += filled;
        filled = 0;
        blockStart = 0;
    }
}
