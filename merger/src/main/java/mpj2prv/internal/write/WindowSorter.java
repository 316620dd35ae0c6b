package mpj2prv.internal.write;

import mpj2prv.internal.base.Bytes;
import mpj2prv.internal.base.Packer;
import mpj2prv.internal.base.RadixSort;
import mpj2prv.internal.runs.Item;

/** Brings one window's items into time order and has them formatted. Each worker has its own. */
final class WindowSorter {
    /** Once an item's time is known, its row takes that place. */
    static final int ROW = 4;

    /** The segments to sort. */
    final Packer items = new Packer();

    private final LineFormatter formatter;
    private final RadixSort sorter = new RadixSort();
    private long[] times = new long[0];
    private int[] places = new int[0];
    private long[] keys = new long[0];
    private int count;
    private long earliest;
    private long latest;

    WindowSorter(LineFormatter formatter) {
        this.formatter = formatter;
    }

    void format(Packer text) {
        index();
        int placeBits = RadixSort.bitsOf(items.size());
        // A key holds a time and a place. A window that spans too long for that is done in stretches.
        for (long start = earliest; start <= latest; start = earliest) {
            long span = Math.min(latest - start, Long.MAX_VALUE >>> placeBits);
            int taken = makeKeys(start, span, placeBits);
            keys = sorter.sort(keys, taken, placeBits, RadixSort.bitsOf(span));
            formatter.format(items.array(), keys, taken, placeBits, start, text);
        }
    }

    private void index() {
        int most = items.size() / Item.HEADER_BYTES;
        if (times.length < most) {
            times = new long[most + most / 4];
            places = new int[times.length];
            keys = new long[times.length];
        }
        count = 0;
        earliest = Long.MAX_VALUE;
        latest = -1;
        for (int at = 0; at < items.size(); ) {
            at = indexSegment(items.array(), at);
        }
    }

    private int indexSegment(byte[] bytes, int segment) {
        int firstRow = Bytes.getInt(bytes, segment);
        long base = Bytes.getLong(bytes, segment + RunCursor.BASE);
        int at = segment + RunCursor.SEGMENT_HEADER_BYTES;
        int end = at + Bytes.getInt(bytes, segment + RunCursor.LENGTH);
        int next = count;
        while (at < end) {
            long head = Bytes.getLong(bytes, at);
            Bytes.putInt(bytes, at + ROW, firstRow + Item.thread(head));
            times[next] = base + Item.sinceBase(head);
            places[next++] = at;
            at += Item.length(head);
        }
        earliest = Math.min(earliest, times[count]);
        latest = Math.max(latest, times[next - 1]);
        count = next;
        return end;
    }

    /** Leaves in {@link #earliest} the first time after the stretch. */
    private int makeKeys(long start, long span, int placeBits) {
        int taken = 0;
        earliest = Long.MAX_VALUE;
        for (int i = 0; i < count; i++) {
            long since = times[i] - start;
            if (since > span) {
                earliest = Math.min(earliest, times[i]);
            } else if (since >= 0) {
                keys[taken++] = (since << placeBits) | places[i];
            }
        }
        return taken;
    }
}
