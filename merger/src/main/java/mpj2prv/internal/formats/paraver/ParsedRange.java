package mpj2prv.internal.formats.paraver;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import mpj2prv.internal.runtime.bytes.Packer;
import mpj2prv.internal.runtime.bytes.Unpacker;
import mpj2prv.internal.trace.Cells;
import mpj2prv.internal.trace.Fold;
import mpj2prv.internal.trace.Records;

/**
 * The records of one range of lines, ordered by the group of tasks that will take them. Each is used again and again.
 */
final class ParsedRange {
    final Packer text = new Packer();

    /**
     * The records in the form of {@link Cells}: those of group g from {@code starts[g]} on, in the order of the file.
     */
    long[] cells = new long[0];

    final int[] starts;

    // Lines count from 1 within the range.
    int lines;
    long linesBefore;
    final IntArrayList faultyLines = new IntArrayList();
    final List<String> causes = new ArrayList<>();

    /** Each record's line and time, for a {@link LineChecker}. */
    final LongArrayList linesAndTimes = new LongArrayList();

    long earliest;
    long latestBegin;
    long latest;

    /** The same without events of value 0. */
    long latestOpening;

    boolean hasOpenState;

    ParsedRange(int groups) {
        starts = new int[groups + 1];
    }

    /** A counting sort. {@code groupOfThread} gives the group of a record's thread, or of a message's sender. */
    void take(RecordParser parser, int[] groupOfThread, boolean notesTimes) {
        lines = parser.lines;
        faultyLines.clear();
        faultyLines.addAll(parser.faultyLines);
        causes.clear();
        causes.addAll(parser.causes);
        survey(new Records(parser.cells, 0, parser.filled, 0), groupOfThread, notesTimes);
        long[] parsed = parser.cells;
        Arrays.setAll(starts, group -> group == 0 ? 0 : starts[group - 1] + starts[group]);
        int[] next = starts.clone();
        cells = LongArrays.grow(cells, parser.filled, 0);
        for (int at = 0, length; at < parser.filled; at += length) {
            int group = groupOfThread[(int) parsed[at + Cells.THREAD]];
            length = 1 + (int) parsed[at];
            System.arraycopy(parsed, at, cells, next[group], length);
            next[group] += length;
        }
    }

    /** Notes the range's times, and counts the cells of group g in {@code starts[g + 1]}. */
    private void survey(Records record, int[] groupOfThread, boolean notesTimes) {
        Arrays.fill(starts, 0);
        long first = Long.MAX_VALUE;
        long lastBegin = 0;
        long last = 0;
        long lastOpening = 0;
        boolean open = false;
        linesAndTimes.clear();
        while (record.next()) {
            starts[groupOfThread[record.thread()] + 1] += record.cells();
            long until = record.latestTime();
            first = Math.min(first, record.time());
            lastBegin = Math.max(lastBegin, record.time());
            last = Math.max(last, until);
            lastOpening = record.kind() == Records.EVENTS && record.value(0) == 0
                    ? lastOpening
                    : Math.max(lastOpening, until);
            open |= record.end() == Cells.OPEN_END && record.kind() == Records.STATE;
            if (notesTimes) {
                linesAndTimes.add(record.line());
                linesAndTimes.add(record.time());
            }
        }
        earliest = first;
        latestBegin = lastBegin;
        latest = last;
        latestOpening = lastOpening;
        hasOpenState = open;
    }

    /** Appends the records of these groups, for the rank that has them. */
    void pack(int firstGroup, int endGroup, Packer out) {
        out.putLong(linesBefore).putInts(Arrays.copyOfRange(starts, firstGroup, endGroup + 1));
        int count = starts[endGroup] - starts[firstGroup];
        ByteBuffer.wrap(out.reserve(Long.BYTES * count), out.size(), Long.BYTES * count)
                .order(ByteOrder.LITTLE_ENDIAN)
                .asLongBuffer()
                .put(cells, starts[firstGroup], count);
        out.resize(out.size() + Long.BYTES * count);
    }

    /** What {@link #pack} wrote, with the groups counted from the first of them. */
    static ParsedRange unpack(Unpacker in) {
        long linesBefore = in.getLong();
        int[] starts = in.getInts();
        ParsedRange range = new ParsedRange(starts.length - 1);
        range.linesBefore = linesBefore;
        Arrays.setAll(range.starts, group -> starts[group] - starts[0]);
        range.cells = new long[range.starts[starts.length - 1]];
        int bytes = Long.BYTES * range.cells.length;
        ByteBuffer.wrap(in.array(), in.skip(bytes), bytes)
                .order(ByteOrder.LITTLE_ENDIAN)
                .asLongBuffer()
                .get(range.cells);
        return range;
    }

    void feed(int group, Fold fold) {
        if (starts[group] < starts[group + 1]) {
            fold.accept(new Records(cells, starts[group], starts[group + 1], linesBefore));
        }
    }
}
