package mpj2prv.internal.timeline.figure;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;
import mpj2prv.internal.analysis.activity.MessageMatrix;
import mpj2prv.internal.runtime.numbers.Units;
import mpj2prv.internal.runtime.threads.Budget;
import mpj2prv.internal.timeline.draw.Palette;
import mpj2prv.internal.timeline.draw.ShownTable;

/** A table whose cells are coloured by their values, with the scale beside it. A cell without a value stays white. */
public final class HeatMap extends Drawing {
    private static final int LABEL_SIZE = 13;
    private static final int PLOT_HEIGHT = 520;
    private static final int TALLEST_ROW = 44;
    private static final int LEAST_HEIGHT = 90;
    private static final int SCALE_WIDTH = 150;
    private static final int SCALE_STEPS = 64;
    private static final int WIDEST_LABEL = 200;
    private static final int LABEL_LINE = 16;
    private static final int MOST_LABEL_LINES = 5;

    public record Axis(String title, List<String> labels) {}

    private final String title;
    private final Axis rows;
    private final Axis columns;

    /** Row by row, and NaN where there is none. */
    private final double[] values;

    private final DoubleFunction<String> wording;
    private final Surface.Box plot;
    private final double least;
    private final double most;

    public HeatMap(String title, Axis rows, Axis columns, double[] values, DoubleFunction<String> wording) {
        this.title = title;
        this.rows = rows;
        this.columns = columns;
        this.values = values;
        this.wording = wording;
        DoubleSummaryStatistics range =
                Arrays.stream(values).filter(Double::isFinite).summaryStatistics();
        least = Math.min(0, range.getMin());
        most = Math.max(0, range.getMax());
        double left = MARGIN + Math.max(widthOf(rows.title, LABEL_SIZE), widest(rows)) + 8;
        plot = new Surface.Box(
                left,
                TITLE_HEIGHT + 24,
                WIDTH - left - SCALE_WIDTH,
                Budget.clamp((long) TALLEST_ROW * rows.labels.size(), LEAST_HEIGHT, PLOT_HEIGHT));
    }

    static HeatMap ofMessages(String title, MessageMatrix matrix) {
        List<String> tasks = IntStream.range(0, matrix.side)
                .mapToObj(place -> String.valueOf(matrix.firstTask + place * matrix.tasksPerCell + 1))
                .toList();
        double[] bytes = new double[matrix.side * matrix.side];
        Arrays.fill(bytes, Double.NaN);
        matrix.cells().forEach(cell -> bytes[cell.row() * matrix.side + cell.column()] = cell.bytes());
        return new HeatMap(
                title + ": the volume of messages"
                        + (matrix.tasksPerCell > 1 ? ", for each " + matrix.tasksPerCell + " tasks together" : ""),
                new Axis("Sending task", tasks),
                new Axis("Receiving task", tasks),
                bytes,
                volume -> Units.size(Math.round(volume)));
    }

    /** Of the first plane. */
    public static HeatMap of(String title, ShownTable table) {
        ShownTable.Plane plane = table.planes().get(0);
        double[] values = new double[table.rows().size() * plane.columns().size()];
        Arrays.fill(values, Double.NaN);
        plane.cells().forEach(cell -> values[cell.row() * plane.columns().size() + cell.column()] = cell.value());
        return new HeatMap(
                title + ": " + table.statistic() + (plane.label().isEmpty() ? "" : ", in " + plane.label()),
                new Axis(table.rowTitle(), table.rows()),
                new Axis(table.columnTitle(), plane.columns()),
                values,
                plane.cells().stream().anyMatch(cell -> Math.abs(cell.value()) >= 1)
                        ? ShownTable::briefly
                        : ShownTable::wording);
    }

    private static double widest(Axis axis) {
        return Math.min(
                WIDEST_LABEL,
                axis.labels.stream()
                        .mapToDouble(label -> widthOf(label, LABEL_SIZE))
                        .max()
                        .orElse(0));
    }

    @Override
    int height() {
        return (int) plot.bottom() + 40 + LABEL_LINE * labelLines();
    }

    private int columnsPerLabel() {
        return (int) Math.ceil((widest(columns) + 8) * columns.labels.size() / plot.width());
    }

    /** Each of a few columns may have a name of its own, so their labels take turns on several lines. */
    private int labelLines() {
        return columnsPerLabel() <= MOST_LABEL_LINES && widest(columns) > 4 * LABEL_SIZE ? columnsPerLabel() : 1;
    }

    private int colourOf(double value) {
        return Double.isFinite(value)
                ? Palette.gradient(most > least ? (value - least) / (most - least) : 0)
                : Palette.WHITE;
    }

    @Override
    void drawOn(Surface surface) {
        drawTitle(surface, title);
        int across = columns.labels.size();
        int down = rows.labels.size();
        surface.fill(new Surface.Box(plot.x() - 1, plot.y() - 1, plot.width() + 2, plot.height() + 2), Palette.GREY);
        surface.pixels(plot, Arrays.stream(values).mapToInt(this::colourOf).toArray(), across, 0, down);
        double width = plot.width() / across;
        double height = plot.height() / down;
        for (int cell = 0; height > LABEL_SIZE + 4 && cell < values.length; cell++) {
            String text = Double.isFinite(values[cell]) ? wording.apply(values[cell]) : "";
            int row = cell / across;
            if (!text.isEmpty() && widthOf(text, LABEL_SIZE - 1) < width) {
                surface.text(
                        text,
                        plot.x() + (cell % across + 0.5) * width,
                        plot.y() + (row + 0.5) * height,
                        LABEL_SIZE - 1,
                        Surface.Anchor.MIDDLE,
                        Palette.inkOn(colourOf(values[cell])));
            }
        }
        surface.text(rows.title, plot.x() - 6, plot.y() - 14, LABEL_SIZE, Surface.Anchor.END, FAINT);
        for (int row = 0; row < down; row += (int) Math.ceil((LABEL_SIZE + 3) / height)) {
            surface.text(
                    fitted(rows.labels.get(row), LABEL_SIZE, WIDEST_LABEL),
                    plot.x() - 6,
                    plot.y() + (row + 0.5) * height,
                    LABEL_SIZE,
                    Surface.Anchor.END,
                    INK);
        }
        int stride = columnsPerLabel();
        int step = labelLines() == stride ? 1 : stride;
        for (int column = 0; column < across; column += step) {
            double x = plot.x() + (column + 0.5) * width;
            double below = LABEL_LINE * (column % stride);
            surface.line(Palette.GREY, 1, 0.8, x, plot.bottom() + 1, x, plot.bottom() + 6 + below);
            surface.text(
                    fitted(columns.labels.get(column), LABEL_SIZE - 1, WIDEST_LABEL),
                    x,
                    plot.bottom() + 14 + below,
                    LABEL_SIZE - 1,
                    Surface.Anchor.MIDDLE,
                    INK);
        }
        surface.text(
                fitted(columns.title, LABEL_SIZE, plot.width()),
                plot.x() + plot.width() / 2,
                height() - 18,
                LABEL_SIZE,
                Surface.Anchor.MIDDLE,
                FAINT);
        drawScale(surface);
    }

    private void drawScale(Surface surface) {
        Surface.Box bar = new Surface.Box(plot.right() + 16, plot.y(), 16, plot.height());
        surface.pixels(
                bar,
                IntStream.range(0, SCALE_STEPS)
                        .map(step -> Palette.gradient(1 - step / (SCALE_STEPS - 1.0)))
                        .toArray(),
                1,
                0,
                SCALE_STEPS);
        for (double place : new double[] {0, 0.5, 1}) {
            surface.text(
                    wording.apply(least + place * (most - least)),
                    bar.right() + 5,
                    bar.bottom() - 6 - place * (bar.height() - 12),
                    LABEL_SIZE - 1,
                    Surface.Anchor.START,
                    INK);
        }
    }
}
