package mpj2prv.internal.timeline.draw;

import mpj2prv.internal.trace.Records;

/** A range of time and rows, and the pixels that show it. */
public record Viewport(long from, long to, int firstRow, int rows, int width, int height) {
    private static final int MOST_PIXELS_ACROSS = 8192;

    public Viewport {
        if (from < 0 || to <= from || to > Records.MAX_TIME || firstRow < 0 || rows < 1) {
            throw new IllegalArgumentException("the range is empty");
        }
        if (Math.min(width, height) < 1 || Math.max(width, height) > MOST_PIXELS_ACROSS) {
            throw new IllegalArgumentException("expected 1 to " + MOST_PIXELS_ACROSS + " pixels each way");
        }
    }
}
