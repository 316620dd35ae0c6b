package mpj2prv.internal.formats.paraver;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import mpj2prv.internal.runtime.bytes.Packer;
import mpj2prv.internal.runtime.bytes.Unpacker;
import mpj2prv.internal.trace.Cells;
import mpj2prv.internal.trace.Fold;
import mpj2prv.internal.trace.Records;

/**
 * The records of one range of lines, ordered by the group of tasks that will take them. Each is used again and again.
 */
final class ParsedRange {
    /** Only for a source that reads a whole round ahead. */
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

    Coverage coverage;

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
        coverage = parser.coverage;
        long[] parsed = parser.cells;
        linesAndTimes.clear();
        for (Records record = new Records(parsed, 0, notesTimes ? parser.filled : 0, 0); record.next(); ) {
            linesAndTimes.add(record.line());
            linesAndTimes.add(record.time());
        }
        Arrays.fill(starts, 0);
        for (int at = 0; at < parser.filled; at += 1 + (int) parsed[at]) {
            starts[groupOfThread[Cells.threadOf(parsed, at)] + 1] += 1 + (int) parsed[at];
        }
        Arrays.setAll(starts, group -> group == 0 ? 0 : starts[group - 1] + starts[group]);
        int[] next = starts.clone();
        cells = LongArrays.grow(cells, parser.filled, 0);
        for (int at = 0, length; at < parser.filled; at += length) {
            int thread = Cells.threadOf(parsed, at);
            int group = groupOfThread[thread];
            // Copying costs more for each call than for each cell, and a state and its events follow each other.
            length = 0;
            do {
                length += 1 + (int) parsed[at + length];
            } while (at + length < parser.filled && Cells.threadOf(parsed, at + length) == thread);
            System.arraycopy(parsed, at, cells, next[group], length);
            next[group] += length;
        }
    }

    /** Appends the records of these groups, for the rank that has them. */
    void pack(int firstGroup, int endGroup, Packer out) {
        out.putLong(linesBefore).putLongs(cells, starts[firstGroup], starts[endGroup] - starts[firstGroup]);
        IntStream.rangeClosed(firstGroup, endGroup).forEach(group -> out.putInt(starts[group] - starts[firstGroup]));
    }

    /** What {@link #pack} wrote of so many groups, which then count from the first of them. */
    static ParsedRange unpack(Unpacker in, int groups) {
        ParsedRange range = new ParsedRange(groups);
        range.linesBefore = in.getLong();
        range.cells = in.getLongs();
        Arrays.setAll(range.starts, unused -> in.getInt());
        return range;
    }

    void feed(int group, Fold fold) {
        if (starts[group] < starts[group + 1]) {
            fold.accept(new Records(cells, starts[group], starts[group + 1], linesBefore));
        }
    }
}
