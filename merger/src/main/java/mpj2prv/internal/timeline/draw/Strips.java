package mpj2prv.internal.timeline.draw;

import java.util.Arrays;
import java.util.stream.IntStream;
import mpj2prv.internal.timeline.index.Cover;
import mpj2prv.internal.timeline.index.IndexShape;
import mpj2prv.internal.timeline.index.Window;

/**
 * The rows on screen, joined by powers of two into few enough strips that each gets a line of pixels. Strips start at
 * multiples of their size, as the index's groups of threads do, so that a group's summary serves a strip.
 */
public final class Strips implements Cover.Audience {
    private final int bits;
    private final int first;
    private final int[] stripOfThread;
    private final int[] threadsInStrip;
    private int firstThread = Integer.MAX_VALUE;
    private int lastThread;

    public Strips(RowMap rows, int firstRow, int rowCount, int height) {
        bits = IndexShape.bitsToFold(rowCount, Math.min(height, IndexShape.MOST_GROUPS));
        first = firstRow >> bits;
        threadsInStrip = new int[((firstRow + rowCount - 1) >> bits) - first + 1];
        stripOfThread = new int[rows.threads()];
        for (int thread = 0; thread < stripOfThread.length; thread++) {
            int strip = (rows.rowOf(thread) >> bits) - first;
            boolean shown = strip >= 0 && strip < threadsInStrip.length;
            stripOfThread[thread] = shown ? strip : RowMap.HIDDEN;
            if (shown) {
                threadsInStrip[strip]++;
                firstThread = Math.min(firstThread, thread);
                lastThread = thread;
            }
        }
    }

    public int count() {
        return threadsInStrip.length;
    }

    int firstRow() {
        return first << bits;
    }

    public int rowsPerStrip() {
        return 1 << bits;
    }

    int of(int thread) {
        return stripOfThread[thread];
    }

    public boolean shows(int thread) {
        return stripOfThread[thread] != RowMap.HIDDEN;
    }

    int threadsIn(int strip) {
        return threadsInStrip[strip];
    }

    int threads() {
        return Arrays.stream(threadsInStrip).sum();
    }

    /** It may hold hidden threads too. */
    public Window window(long from, long to) {
        return new Window(from, to, firstThread, lastThread);
    }

    @Override
    public boolean showsAny(int thread, int count) {
        return IntStream.range(thread, thread + count).anyMatch(this::shows);
    }

    @Override
    public boolean joins(int thread, int count) {
        return IntStream.range(thread, thread + count).allMatch(other -> of(other) == of(thread));
    }
}
