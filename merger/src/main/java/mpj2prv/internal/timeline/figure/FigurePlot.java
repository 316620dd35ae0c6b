package mpj2prv.internal.timeline.figure;

import mpj2prv.internal.timeline.draw.Arrow;
import mpj2prv.internal.timeline.draw.Frame;
import mpj2prv.internal.timeline.draw.Painter;
import mpj2prv.internal.timeline.draw.Palette;
import mpj2prv.internal.timeline.draw.RowMap;

/** The inside of a figure: bars, their names, marks and arrows. {@code plot.js} draws the same in the page. */
record FigurePlot(Frame frame, RowMap rows, Surface.Box box) {
    private static final double NAME_SIZE = 9;
    private static final double HEAD = 5;
    /** Beyond this many, arrows get fainter and lose their heads. */
    private static final int FEW_ARROWS = 400;

    double x(long time) {
        return box.x()
                + box.width() * (double) (time - frame.view.from()) / (double) (frame.view.to() - frame.view.from());
    }

    double rowHeight() {
        return box.height() / rows.count();
    }

    double middle(int row) {
        return box.y() + (row + 0.5) * rowHeight();
    }

    void drawOn(Surface surface) {
        surface.within(box, () -> {
            drawBars(surface);
            frame.bars.forEach(bar -> drawBordersAndName(surface, bar));
            frame.marks.forEach(mark -> drawMark(surface, mark));
            frame.arrows.forEach(arrow -> drawArrow(surface, arrow));
        });
    }

    private void drawBars(Surface surface) {
        int strips = frame.strips.count();
        if (frame.stripHeight == 1) {
            double height = rowHeight() * strips * frame.strips.rowsPerStrip();
            surface.pixels(
                    new Surface.Box(box.x(), box.y(), box.width(), height),
                    frame.pixels,
                    frame.view.width(),
                    0,
                    strips);
            return;
        }
        double height = Frame.BAR_SHARE * rowHeight();
        for (int row = 0; row < strips; row++) {
            Surface.Box bar = new Surface.Box(box.x(), middle(row) - height / 2, box.width(), height);
            surface.pixels(bar, frame.pixels, frame.view.width(), row * frame.stripHeight, frame.stripHeight);
        }
    }

    private void drawBordersAndName(Surface surface, Painter.Wide bar) {
        String name = frame.legend.name(bar.entry());
        double left = x(bar.begin());
        double right = x(bar.end());
        double half = Frame.BAR_SHARE * rowHeight() / 2;
        for (double edge : new double[] {left, right}) {
            surface.line(Palette.WHITE, 0.6, 0.5, edge, middle(bar.strip()) - half, edge, middle(bar.strip()) + half);
        }
        if (Drawing.widthOf(name, NAME_SIZE) + 4 < right - left && Frame.BAR_SHARE * rowHeight() > NAME_SIZE + 1) {
            int ink = Palette.inkOn(bar.entry().colour);
            surface.text(name, (left + right) / 2, middle(bar.strip()), NAME_SIZE, Surface.Anchor.MIDDLE, ink);
        }
    }

    private void drawMark(Surface surface, Frame.Mark mark) {
        double x = x(mark.time());
        double tip = middle(rows.rowOf(mark.thread())) - Frame.BAR_SHARE * rowHeight() / 2;
        double size = Math.min(4, 0.2 * rowHeight());
        surface.polygon(Drawing.FAINT, 0.9, x, tip, x - size / 2, tip - size, x + size / 2, tip - size);
    }

    private void drawArrow(Surface surface, Arrow arrow) {
        double[] from = end(arrow.logicalSend(), arrow.sender(), arrow.physicalReceive(), arrow.receiver());
        double[] to = end(arrow.physicalReceive(), arrow.receiver(), arrow.logicalSend(), arrow.sender());
        boolean few = frame.arrows.size() <= FEW_ARROWS;
        surface.line(Drawing.INK, few ? 0.85 : 0.35, few ? 0.7 : 0.4, from[0], from[1], to[0], to[1]);
        if (few) {
            double angle = Math.atan2(from[1] - to[1], from[0] - to[0]);
            surface.polygon(
                    Drawing.INK,
                    0.85,
                    to[0],
                    to[1],
                    to[0] + HEAD * Math.cos(angle - 0.35),
                    to[1] + HEAD * Math.sin(angle - 0.35),
                    to[0] + HEAD * Math.cos(angle + 0.35),
                    to[1] + HEAD * Math.sin(angle + 0.35));
        }
    }

    /** An end far outside is pulled in along its line, since renderers lose precision there. */
    private double[] end(long time, int thread, long otherTime, int otherThread) {
        double x = x(time);
        double y = middle(rows.rowOf(thread));
        double near = Math.max(box.x() - 2 * HEAD, Math.min(box.right() + 2 * HEAD, x));
        double pulled = near == x ? 0 : (near - x) / (x(otherTime) - x);
        return new double[] {near, y + pulled * (middle(rows.rowOf(otherThread)) - y)};
    }
}
