package mpj2prv.internal.timeline.index;

import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;
import mpj2prv.internal.runtime.bytes.Bytes;
import mpj2prv.internal.runtime.bytes.Packer;
import mpj2prv.internal.runtime.bytes.Unpacker;

/**
 * Intervals, held by column. The first four columns mean the same for states, events, messages and the pieces of a
 * summary; the accessors say what the others hold.
 */
public final class IntervalTable {
    static final int THREAD = 0;
    static final int BEGIN = 1;
    static final int LENGTH = 2;
    static final int VALUE = 3;
    /** Of an event: 1 if its own value was 0, and the interval shows the function that it returned to. */
    static final int RETURNED = 4;
    /** Of a piece: its length less the time that its records fill. */
    static final int UNFILLED = 4;

    static final int RECEIVER = 4;
    static final int TAG = 5;
    // A message's times count from its begin.
    static final int LOGICAL_SEND = 6;
    static final int PHYSICAL_SEND = 7;
    static final int LOGICAL_RECEIVE = 8;

    // Of a wait. The partner's time counts from the wait's end.
    static final int PARTNER = 4;
    static final int PARTNER_TIME = 5;

    static final int BAR_COLUMNS = 5;
    static final int WAIT_COLUMNS = 6;
    static final int MESSAGE_COLUMNS = 9;

    /** No band has more threads, up to 65,536 in all. Beyond that some share a lane, and pack less well. */
    private static final int LANES = 1 << 10;

    final long[][] columns;
    int size;
    private long[] gaps = new long[0];

    IntervalTable(int width) {
        columns = new long[width][0];
    }

    void reserve(int rows) {
        if (rows > columns[0].length) {
            // Columns whose length is a power of two would compete for the same places in the cache.
            int capacity = Math.max(rows, 2 * columns[0].length) | 8;
            for (int column = 0; column < columns.length; column++) {
                columns[column] = Arrays.copyOf(columns[column], capacity);
            }
        }
    }

    void add(long thread, long begin, long length, long value, long last) {
        long[][] all = columns;
        int row = size;
        if (row == all[THREAD].length) {
            reserve(row + 1);
        }
        all[THREAD][row] = thread;
        all[BEGIN][row] = begin;
        all[LENGTH][row] = length;
        all[VALUE][row] = value;
        all[BAR_COLUMNS - 1][row] = last;
        size = row + 1;
    }

    void add(long[] row) {
        reserve(size + 1);
        for (int column = 0; column < columns.length; column++) {
            columns[column][size] = row[column];
        }
        size++;
    }

    void add(IntervalTable other, int row) {
        reserve(size + 1);
        for (int column = 0; column < columns.length; column++) {
            columns[column][size] = other.columns[column][row];
        }
        size++;
    }

    void addAll(IntervalTable other) {
        reserve(size + other.size);
        for (int column = 0; column < columns.length; column++) {
            System.arraycopy(other.columns[column], 0, columns[column], size, other.size);
        }
        size += other.size;
    }

    /** Moves the rows that reach outside that time to the other table. Both keep their order. */
    void moveOutside(long from, long to, IntervalTable other) {
        int kept = 0;
        for (int first = 0, row = 0; row <= size; row++) {
            if (row == size || begin(row) < from || end(row) > to) {
                if (row < size) {
                    other.add(this, row);
                }
                for (int column = 0; kept < first && column < columns.length; column++) {
                    System.arraycopy(columns[column], first, columns[column], kept, row - first);
                }
                kept += row - first;
                first = row + 1;
            }
        }
        size = kept;
    }

    /** Cuts each piece down to that time, and keeps the time that it fills. */
    void narrowPieces(long from, long to) {
        for (int row = 0; row < size; row++) {
            long begin = Math.max(from, begin(row));
            long less = columns[LENGTH][row] - (Math.min(to, end(row)) - begin);
            columns[BEGIN][row] = begin;
            columns[LENGTH][row] -= less;
            columns[UNFILLED][row] -= less;
        }
    }

    public int size() {
        return size;
    }

    /** The sender of a message; the first thread of a piece that sums up a group. */
    public int thread(int row) {
        return (int) columns[THREAD][row];
    }

    public long begin(int row) {
        return columns[BEGIN][row];
    }

    public long end(int row) {
        return columns[BEGIN][row] + columns[LENGTH][row];
    }

    /** The state, the value that holds during an event's interval, a message's bytes, or a piece's shade. */
    public long value(int row) {
        return columns[VALUE][row];
    }

    /** An event's value as the trace has it. */
    public long eventValue(int row) {
        return columns[RETURNED][row] == 0 ? value(row) : 0;
    }

    /** The nanoseconds that a piece's records last, added over its threads. */
    public long filled(int row) {
        return columns[LENGTH][row] - columns[UNFILLED][row];
    }

    /** How many of its threads a piece fills, on average. */
    public double density(int row) {
        return (double) filled(row) / (double) columns[LENGTH][row];
    }

    public int receiver(int row) {
        return (int) columns[RECEIVER][row];
    }

    public int partner(int row) {
        return (int) columns[PARTNER][row];
    }

    public long partnerTime(int row) {
        return end(row) + columns[PARTNER_TIME][row];
    }

    public long tag(int row) {
        return columns[TAG][row];
    }

    public long logicalSend(int row) {
        return begin(row) + columns[LOGICAL_SEND][row];
    }

    public long physicalSend(int row) {
        return begin(row) + columns[PHYSICAL_SEND][row];
    }

    public long logicalReceive(int row) {
        return begin(row) + columns[LOGICAL_RECEIVE][row];
    }

    /** A message lasts from its logical send to this, or backwards where clocks disagree. */
    public long physicalReceive(int row) {
        return begin(row) + end(row) - logicalSend(row);
    }

    /**
     * Each column becomes its least number, a length, and every number's excess in that many bytes: all the lowest
     * bytes first, so that the high ones, which are mostly 0, compress. A begin counts from the end of its thread's row
     * before, which for states makes them nearly all 0.
     */
    void pack(Packer out) {
        long[] begins = columns[BEGIN];
        gaps = LongArrays.grow(gaps, size, 0);
        long[] ends = laneEnds(begins[0]);
        for (int row = 0; row < size; row++) {
            gaps[row] = begins[row] - ends[laneOf(row)];
            ends[laneOf(row)] = end(row);
        }
        out.putLong(begins[0]);
        for (int index = 0; index < columns.length; index++) {
            long[] column = index == BEGIN ? gaps : columns[index];
            long least = Long.MAX_VALUE;
            long most = Long.MIN_VALUE;
            for (int row = 0; row < size; row++) {
                least = Math.min(least, column[row]);
                most = Math.max(most, column[row]);
            }
            int length = Bytes.packedLength(most - least);
            byte[] bytes = out.putLong(least).putInt(length).reserve(size * length);
            int start = out.size();
            for (int plane = 0; plane < length; plane++) {
                for (int row = 0, at = start + plane * size; row < size; row++) {
                    bytes[at + row] = (byte) ((column[row] - least) >>> (Byte.SIZE * plane));
                }
            }
            out.resize(start + size * length);
        }
    }

    void unpack(Unpacker in, int rows) {
        reserve(rows);
        size = rows;
        long firstBegin = in.getLong();
        for (long[] column : columns) {
            long least = in.getLong();
            int length = in.getInt();
            int start = in.skip(rows * length);
            byte[] bytes = in.array();
            unpack(bytes, start, length, least, column);
        }
        long[] ends = laneEnds(firstBegin);
        for (int row = 0; row < rows; row++) {
            columns[BEGIN][row] += ends[laneOf(row)];
            ends[laneOf(row)] = end(row);
        }
    }

    /** Up to three bytes of each number are read in one pass, since few columns have more. */
    private void unpack(byte[] bytes, int start, int length, long least, long[] column) {
        int rows = size;
        if (length == 0) {
            Arrays.fill(column, 0, rows, least);
            return;
        }
        int second = start + (length > 1 ? rows : 0);
        int third = start + (length > 2 ? 2 * rows : 0);
        int mask = (1 << (Byte.SIZE * Math.min(3, length))) - 1;
        for (int row = 0; row < rows; row++) {
            column[row] = least
                    + (((bytes[start + row] & 0xFF)
                                    | (bytes[second + row] & 0xFF) << 8
                                    | (bytes[third + row] & 0xFF) << 16)
                            & mask);
        }
        for (int plane = 3; plane < length; plane++) {
            for (int row = 0, at = start + plane * rows; row < rows; row++) {
                column[row] += (bytes[at + row] & 0xFFL) << (Byte.SIZE * plane);
            }
        }
    }

    private static long[] laneEnds(long firstBegin) {
        long[] ends = new long[LANES];
        Arrays.fill(ends, firstBegin);
        return ends;
    }

    private int laneOf(int row) {
        return thread(row) & (LANES - 1);
    }
}
