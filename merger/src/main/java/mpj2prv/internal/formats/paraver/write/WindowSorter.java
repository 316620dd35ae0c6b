package mpj2prv.internal.formats.paraver.write;

import mpj2prv.internal.runtime.bytes.Packer;
import mpj2prv.internal.runtime.bytes.Unchecked;
import mpj2prv.internal.runtime.numbers.RadixSort;
import mpj2prv.internal.trace.segments.Item;

/** Brings one window's items into time order and has them formatted. Each worker has its own. */
final class WindowSorter {
    /** Once an item's time is known, its row takes that place. */
    static final int ROW = 4;

    /** The slices to sort. */
    final Packer items = new Packer();

    final LineFormatter formatter;
    private final RadixSort sorter = new RadixSort();
    private long[] keys = new long[0];
    private int count;
    private int placeBits;

    // A key holds a time and a place. A window that spans too long for that is done in stretches.
    private long start;
    private long nextStart;
    private long allKeyBits;

    WindowSorter(LineFormatter formatter) {
        this.formatter = formatter;
    }

    void format(Packer text) {
        int most = items.size() / Item.HEADER_BYTES;
        if (keys.length < most) {
            keys = new long[most + most / 4];
        }
        placeBits = RadixSort.bitsOf(items.size());
        for (start = earliest(); start != Long.MAX_VALUE; start = nextStart) {
            count = 0;
            allKeyBits = 0;
            nextStart = Long.MAX_VALUE;
            for (int at = 0; at < items.size(); ) {
                at = makeKeys(items.array(), at);
            }
            keys = sorter.sort(keys, count, placeBits, RadixSort.bitsOf(allKeyBits >>> placeBits));
            formatter.format(items.array(), keys, count, placeBits, start, text);
        }
    }

    private long earliest() {
        byte[] bytes = items.array();
        long earliest = Long.MAX_VALUE;
        for (int at = 0; at < items.size(); at = endOf(bytes, at)) {
            long head = Unchecked.getLong(bytes, at + SegmentCursor.SLICE_HEADER_BYTES);
            earliest = Math.min(earliest, Unchecked.getLong(bytes, at + SegmentCursor.BASE) + Item.sinceBase(head));
        }
        return earliest;
    }

    private static int endOf(byte[] bytes, int slice) {
        return slice + SegmentCursor.SLICE_HEADER_BYTES + Unchecked.getInt(bytes, slice + SegmentCursor.LENGTH);
    }

    /** Adds the keys of a slice's items in this stretch, and returns where the slice ends. */
    private int makeKeys(byte[] bytes, int slice) {
        int firstRow = Unchecked.getInt(bytes, slice);
        long base = Unchecked.getLong(bytes, slice + SegmentCursor.BASE) - start;
        int end = endOf(bytes, slice);
        int bits = placeBits;
        long[] made = keys;
        int next = count;
        long key = 0;
        long at = (long) slice + SegmentCursor.SLICE_HEADER_BYTES + Unchecked.getInt(bytes, slice + SegmentCursor.DONE);
        while (at < end) {
            long head = Unchecked.getLong(bytes, at);
            long since = base + Item.sinceBase(head);
            if (since > Long.MAX_VALUE >>> bits) {
                nextStart = Math.min(nextStart, start + since);
                break;
            }
            Unchecked.putInt(bytes, at + ROW, firstRow + Item.thread(head));
            key = (since << bits) | at;
            made[next++] = key;
            at += Item.length(head);
        }
        Unchecked.putInt(bytes, slice + SegmentCursor.DONE, (int) at - slice - SegmentCursor.SLICE_HEADER_BYTES);
        allKeyBits |= key;
        count = next;
        return end;
    }
}
