package mpj2prv.internal.formats.paraver;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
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
    IntArrayList faultyLines;
    List<String> causes;

    /** Each record's line and time, for a {@link LineChecker}. */
    final LongArrayList linesAndTimes = new LongArrayList();

    Coverage coverage;

    ParsedRange(int groups) {
        starts = new int[groups + 1];
    }

    /** A counting sort. {@code groupOfThread} gives the group of a record's thread, or of a message's sender. */
    void take(ParsedText parsed, int[] groupOfThread, boolean notesTimes) {
        lines = parsed.lines;
        faultyLines = parsed.faultyLines;
        causes = parsed.causes;
        coverage = parsed.coverage;
        linesAndTimes.clear();
        for (Records record = parsed.records(); notesTimes && record.next(); ) {
            linesAndTimes.add(record.line());
            linesAndTimes.add(record.time());
        }
        cells = LongArrays.grow(cells, parsed.filled, 0);
        int[] next = findStarts(parsed, groupOfThread);
        System.arraycopy(next, 0, starts, 0, starts.length);
        copyStreaks(parsed, groupOfThread, next);
    }

    private int[] findStarts(ParsedText parsed, int[] groupOfThread) {
        int[] found = new int[starts.length];
        for (int streak = 0; streak < parsed.streakCount; streak++) {
            found[groupOfThread[parsed.threadOf(streak)] + 1] += parsed.startOf(streak + 1) - parsed.startOf(streak);
        }
        for (int group = 1; group < found.length; group++) {
            found[group] += found[group - 1];
        }
        return found;
    }

    private void copyStreaks(ParsedText parsed, int[] groupOfThread, int[] next) {
        for (int streak = 0; streak < parsed.streakCount; streak++) {
            int group = groupOfThread[parsed.threadOf(streak)];
            int length = parsed.startOf(streak + 1) - parsed.startOf(streak);
            System.arraycopy(parsed.cells, parsed.startOf(streak), cells, next[group], length);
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
