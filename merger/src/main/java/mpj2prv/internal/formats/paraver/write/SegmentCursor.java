package mpj2prv.internal.formats.paraver.write;

import mpj2prv.internal.runtime.bytes.Packer;
import mpj2prv.internal.runtime.bytes.Unchecked;
import mpj2prv.internal.runtime.store.Block;
import mpj2prv.internal.trace.segments.Item;
import mpj2prv.internal.trace.segments.Segment;

/**
 * Hands out a segment's items window by window, as slices: the task's first row, the base time, the length, how
 * much of it the reader has done, and the items as they are.
 */
final class SegmentCursor {
    static final int BASE = 4;
    static final int LENGTH = 12;
    static final int DONE = 16;
    static final int SLICE_HEADER_BYTES = 20;

    private final Segment segment;
    private final Block block = new Block();
    private int nextBlock;
    private int position;
    private long base;
    private long offset;

    /** No item that is left is earlier. */
    private long nextTime;

    SegmentCursor(Segment segment) {
        this.segment = segment;
        nextTime = segment.blocks().stamp(0);
    }

    /** Appends the items before the cut at {@code cuts[at]}. */
    void take(long[] cuts, int at, Packer out) {
        long time = cuts[at + Windows.TIME];
        if (nextTime > time) {
            return;
        }
        long order = cuts[at + Windows.RUN_ORDER];
        long lastTime = segment.order() <= order ? time : time - 1;
        long endOffset = segment.order() == order ? cuts[at + Windows.OFFSET] : Long.MAX_VALUE;
        while (position < block.end() || loadBlock()) {
            int end = skipUntil(lastTime - base, position + (int) Math.min(block.end() - position, endOffset - offset));
            if (end > position) {
                appendSlice(end - position, out);
                offset += end - position;
                position = end;
            }
            if (position < block.end()) {
                nextTime = base + Item.sinceBase(Unchecked.getLong(block.bytes(), position));
                return;
            }
        }
        nextTime = Long.MAX_VALUE;
    }

    private void appendSlice(int length, Packer out) {
        byte[] bytes = out.reserve(SLICE_HEADER_BYTES + length);
        int at = out.size();
        Unchecked.putInt(bytes, at, segment.firstRow());
        Unchecked.putLong(bytes, at + BASE, base);
        Unchecked.putInt(bytes, at + LENGTH, length);
        Unchecked.putInt(bytes, at + DONE, 0);
        System.arraycopy(block.bytes(), position, bytes, at + SLICE_HEADER_BYTES, length);
        out.resize(at + SLICE_HEADER_BYTES + length);
    }

    private int skipUntil(long lastSinceBase, int limit) {
        byte[] bytes = block.bytes();
        int at = position;
        while (at < limit) {
            long head = Unchecked.getLong(bytes, at);
            if (Item.sinceBase(head) > lastSinceBase) {
                break;
            }
            at += Item.length(head);
        }
        return at;
    }

    private boolean loadBlock() {
        if (nextBlock == segment.blocks().blocks()) {
            return false;
        }
        base = segment.blocks().stamp(nextBlock);
        segment.blocks().load(nextBlock++, block);
        position = block.start();
        return true;
    }
}
