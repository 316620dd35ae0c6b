package mpj2prv.internal.formats.paraver;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;
import mpj2prv.internal.trace.Records;

/**
 * The records and the faults of some whole lines, in their order. Lines count from 1 within the text. The records lie
 * in the arrays of their {@link RecordParser}, so they are valid until it parses the next text.
 */
final class ParsedText {
    /** The records, in the form of {@link Cells}. */
    long[] cells;

    int filled;

    /** A streak is the records of one thread that follow each other. Each entry is its thread above its first cell. */
    final long[] streaks;

    int streakCount;

    int lines;
    final Coverage coverage = new Coverage();
    final IntArrayList faultyLines = new IntArrayList();
    final List<String> causes = new ArrayList<>();

    private int threadOfStreak = -1;

    ParsedText(long[] cells, long[] streaks) {
        this.cells = cells;
        this.streaks = streaks;
    }

    /** Keeps the record of the latest line, whose cells stand after {@link #filled}. */
    void keep(int thread, int cellCount) {
        if (thread != threadOfStreak) {
            threadOfStreak = thread;
            streaks[streakCount++] = (long) thread << Integer.SIZE | filled;
        }
        cells[filled] = ((long) lines << Integer.SIZE) | cellCount;
        filled += 1 + cellCount;
    }

    int threadOf(int streak) {
        return (int) (streaks[streak] >>> Integer.SIZE);
    }

    /** The streak's first cell. Given the number of streaks, it returns the end of the last. */
    int startOf(int streak) {
        return streak == streakCount ? filled : (int) streaks[streak];
    }

    Records records() {
        return new Records(cells, 0, filled, 0);
    }
}
