package mpj2prv.internal.timeline.figure;

import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import mpj2prv.internal.runtime.diagnostics.Terminal;
import mpj2prv.internal.runtime.numbers.Units;
import mpj2prv.internal.runtime.threads.Budget;
import mpj2prv.internal.timeline.draw.Choices;
import mpj2prv.internal.timeline.draw.Colouring;
import mpj2prv.internal.timeline.draw.Frame;
import mpj2prv.internal.timeline.draw.Legend;
import mpj2prv.internal.timeline.draw.Palette;
import mpj2prv.internal.timeline.draw.RowMap;
import mpj2prv.internal.timeline.draw.Viewport;
import mpj2prv.internal.timeline.index.IndexShape;
import mpj2prv.internal.timeline.index.TraceIndex;
import org.apache.commons.lang3.StringUtils;

/** A timeline for a paper: a title, named rows, a time axis and a legend around a {@link FigurePlot}. */
public final class Figure extends Drawing {

    private static final int AXIS_HEIGHT = 46;
    private static final int LINE_HEIGHT = 17;
    private static final int TALLEST_ROW = 32;
    private static final int TALLEST_PLOT = 512;
    private static final int TEXT_SIZE = 11;
    private static final int MOST_TICKS = 9;
    private static final int MOST_LEGEND_COLUMNS = 4;
    private static final int SWATCH_WIDTH = 15;

    /** Around a marked thread, only so many rows are drawn, so that each has its name. */
    private static final int ROWS_AROUND_MARKED = 32;

    private static final int MOST_LEGEND_ENTRIES = 24;
    private static final int LONGEST_ROW_NAME = 28;

    private static final int LONGEST_TITLE = 70;

    private final String title;
    private final Colouring colouring;
    private final RowMap rows;
    private final int[] namedRows;
    private final Frame frame;
    private final FigurePlot plot;
    private final List<Legend.Line> legend;
    private final int legendColumns;
    private final int markedRow;

    public Figure(TraceIndex index, Choices choices) {
        title = choices.title;
        colouring = choices.colouring(index, choices.colouring);
        int marked = choices.markedThread(index);
        RowMap all = choices.rows(index, choices.fold);
        rows = marked < 0 ? all : all.around(marked, ROWS_AROUND_MARKED);
        markedRow = marked < 0 ? -1 : rows.rowOf(marked);
        int height = (int) Math.min(TALLEST_PLOT, (long) TALLEST_ROW * rows.count());
        int stride = 1 << IndexShape.bitsToFold(rows.count(), height / (TEXT_SIZE + 2));
        namedRows = IntStream.iterate(0, row -> row < rows.count(), row -> row + stride)
                .toArray();
        double names = Arrays.stream(namedRows)
                .mapToDouble(row -> widthOf(rowName(row), TEXT_SIZE))
                .max()
                .orElse(0);
        int left = MARGIN + (int) names + 6;
        int width = WIDTH - 2 * MARGIN - left;
        Viewport view = new Viewport(choices.from, choices.to(index), 0, rows.count(), SCALE * width, SCALE * height);
        frame = new Frame(index, rows, view, colouring, Optional.empty(), LongSet.of());
        if (choices.arrows) {
            frame.addArrows();
        }
        frame.addMarks(Choices.markedLayers(index, choices.marks));
        plot = new FigurePlot(frame, rows, new Surface.Box(left, TITLE_HEIGHT, width, height));
        legend = frame.legendLines(MOST_LEGEND_ENTRIES);
        double widest = legend.stream()
                .mapToDouble(entry -> widthOf(entry.label() + shareOf(entry), TEXT_SIZE - 1))
                .max()
                .orElse(0);
        legendColumns = Budget.clamp((long) (width / (widest + 2 * SWATCH_WIDTH)), 2, MOST_LEGEND_COLUMNS);
    }

    private static String shareOf(Legend.Line entry) {
        return " (" + Units.decimal(100 * entry.share(), 1) + "%)";
    }

    @Override
    int height() {
        int lines = (legend.size() + legendColumns - 1) / legendColumns
                + (omissions().isEmpty() ? 0 : 1);
        return (int) plot.box().bottom() + AXIS_HEIGHT + lines * LINE_HEIGHT + MARGIN / 2;
    }

    @Override
    void drawOn(Surface surface) {
        Surface.Box box = plot.box();

        surface.text(
                shown(title, LONGEST_TITLE), box.x(), TITLE_HEIGHT / 2.0, TEXT_SIZE + 3, Surface.Anchor.START, INK);
        surface.text(
                shown(colouring.showsAmounts() ? colouring.unit() : colouring.label(), LONGEST_TITLE * 2 / 3),
                box.right(),
                TITLE_HEIGHT / 2.0,
                TEXT_SIZE,
                Surface.Anchor.END,
                FAINT);
        for (int row : namedRows) {
            surface.text(
                    rowName(row),
                    box.x() - 6,
                    plot.middle(row),
                    TEXT_SIZE,
                    Surface.Anchor.END,
                    row == markedRow ? Palette.MARKED : INK);
        }
        plot.drawOn(surface);
        drawAxis(surface, box);
        drawLegend(surface, box);
    }

    private void drawAxis(Surface surface, Surface.Box box) {
        double y = box.bottom() + 1;
        surface.line(INK, 1, 0.8, box.x(), y, box.right(), y);
        TimeAxis axis = TimeAxis.of(frame.view.from(), frame.view.to(), MOST_TICKS);
        for (long time : axis.ticks()) {
            surface.line(INK, 1, 0.8, plot.x(time), y, plot.x(time), y + 4);
            surface.text(axis.label(time), plot.x(time), y + 12, TEXT_SIZE, Surface.Anchor.MIDDLE, INK);
        }
        surface.text(
                "Time (" + axis.unit() + ")", box.x() + box.width() / 2, y + 28, TEXT_SIZE, Surface.Anchor.MIDDLE, INK);
    }

    private void drawLegend(Surface surface, Surface.Box box) {
        for (int i = 0; i < legend.size(); i++) {
            Legend.Line entry = legend.get(i);
            int line = i / legendColumns;
            double x = box.x() + (i % legendColumns) * box.width() / legendColumns;
            double y = box.bottom() + AXIS_HEIGHT + (line + 0.5) * LINE_HEIGHT;
            surface.fill(new Surface.Box(x - 0.5, y - 5.5, 11, 11), FAINT);
            surface.fill(new Surface.Box(x, y - 5, 10, 10), entry.colour());
            double room = box.width() / legendColumns - 2 * SWATCH_WIDTH - widthOf(shareOf(entry), TEXT_SIZE - 1);
            surface.text(
                    fitted(entry.label(), TEXT_SIZE - 1, room) + shareOf(entry),
                    x + SWATCH_WIDTH,
                    y,
                    TEXT_SIZE - 1,
                    Surface.Anchor.START,
                    INK);
        }
        surface.text(
                omissions(),
                box.x(),
                height() - (MARGIN + LINE_HEIGHT) / 2.0,
                TEXT_SIZE - 2,
                Surface.Anchor.START,
                FAINT);
    }

    private String omissions() {
        List<String> parts = new ArrayList<>();
        if (frame.tooManyArrows) {
            parts.add("Messages are too many to draw.");
        }
        if (frame.tooManyMarks) {
            parts.add("Events are too dense to mark.");
        }

        return String.join(" ", parts);
    }

    private String rowName(int row) {
        return shown(rows.name(row), LONGEST_ROW_NAME);
    }

    private static String shown(String label, int longest) {
        return StringUtils.abbreviate(Terminal.printable(label), "\u2026", longest);
    }
}
