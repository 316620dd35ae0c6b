package mpj2prv.internal.timeline.figure;

import mpj2prv.internal.analysis.report.Flame;
import mpj2prv.internal.analysis.report.Words;
import mpj2prv.internal.runtime.diagnostics.Terminal;
import mpj2prv.internal.timeline.draw.Palette;

/** A flame graph with its root on top. A frame's width is its time, and its callees lie under it in order of name. */
final class FlameFigure extends Drawing {
    private static final int ROW_HEIGHT = 28;
    private static final int TEXT_SIZE = 13;
    private static final int PLOT_WIDTH = WIDTH - 2 * MARGIN;

    private final String title;
    private final Flame root;

    /** A frame with less time would be thinner than a point. */
    private final double least;

    FlameFigure(String title, Flame root) {
        this.title = title;
        this.root = root;
        least = root.time() / PLOT_WIDTH;
    }

    private int depthOf(Flame frame) {
        return 1 + frame.callees(least).stream().mapToInt(this::depthOf).max().orElse(0);
    }

    @Override
    int height() {
        return TITLE_HEIGHT + depthOf(root) * ROW_HEIGHT + MARGIN;
    }

    @Override
    void drawOn(Surface surface) {
        drawTitle(surface, title + ": " + Words.time(root.time()) + " of all threads, by call path");
        draw(surface, root, MARGIN, TITLE_HEIGHT);
    }

    private void draw(Surface surface, Flame frame, double x, double y) {
        double width = frame.time() / least;
        surface.fill(
                new Surface.Box(x, y, Math.max(0.5, width - 1), ROW_HEIGHT - 1),
                y == TITLE_HEIGHT ? Palette.GREY : Palette.warm(frame.name));
        String label = frame.name + " (" + Words.percent(frame.time() / root.time()) + ")";
        // Namespaces and classes give way before the function's own name does.
        String name = widthOf(frame.name, TEXT_SIZE) < width - 8 || frame.name.contains(" ")
                ? frame.name
                : frame.name.replaceFirst(".*::", "");
        surface.text(
                widthOf(label, TEXT_SIZE) < width - 8 ? Terminal.printable(label) : fitted(name, TEXT_SIZE, width - 8),
                x + 4,
                y + ROW_HEIGHT / 2.0,
                TEXT_SIZE,
                Surface.Anchor.START,
                INK);
        double left = x;
        for (Flame callee : frame.callees(least)) {
            draw(surface, callee, left, y + ROW_HEIGHT);
            left += callee.time() / least;
        }
    }
}
