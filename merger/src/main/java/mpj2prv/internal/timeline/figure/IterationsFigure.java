package mpj2prv.internal.timeline.figure;

import java.util.LongSummaryStatistics;
import java.util.stream.IntStream;
import mpj2prv.internal.analysis.iterations.Iterations;
import mpj2prv.internal.analysis.report.Report;
import mpj2prv.internal.runtime.numbers.Units;
import mpj2prv.internal.timeline.draw.Palette;

/** A column for each iteration's length. Where they are too many, a column has the longest of several, and their shortest in a darker colour. */
final class IterationsFigure extends Drawing {
    private static final Surface.Box PLOT = new Surface.Box(90, TITLE_HEIGHT + 12, WIDTH - 130, 340);
    private static final int MOST_COLUMNS = 400;
    private static final int MOST_TICKS = 8;
    private static final int SHORTEST = 0x2F6DB5;
    private static final int LONGEST = 0x9DBFE6;

    private final String title;
    private final Iterations all;
    private final Report.Repeating part;

    IterationsFigure(String title, Report.Repeating part) {
        this.title = title;
        this.part = part;
        all = part.all();
    }

    @Override
    int height() {
        return (int) PLOT.bottom() + 60;
    }

    @Override
    void drawOn(Surface surface) {
        drawTitle(
                surface,
                title + ": " + all.count() + " iterations, with a median of " + Units.time(all.time(part.median())));
        long top = Math.max(1, all.time(part.slowest()));
        TimeAxis lengths = TimeAxis.of(0, top, MOST_TICKS);
        for (long tick : lengths.ticks()) {
            double y = PLOT.bottom() - PLOT.height() * (double) tick / (double) top;
            surface.line(Palette.GREY, 1, 0.6, PLOT.x(), y, PLOT.right(), y);
            surface.text(
                    lengths.label(tick) + " " + lengths.unit(),
                    PLOT.x() - 6,
                    y,
                    SLIDE_TEXT - 1,
                    Surface.Anchor.END,
                    INK);
        }
        int perColumn = (all.count() - 1) / MOST_COLUMNS + 1;
        double step = PLOT.width() / all.count();
        boolean keepsAll = all.countInterrupted() == all.count();
        for (int first = all.first(); first <= all.last(); first += perColumn) {
            int last = Math.min(all.last(), first + perColumn - 1);
            LongSummaryStatistics times = IntStream.rangeClosed(first, last)
                    .filter(number -> keepsAll || !all.interrupted().get(number))
                    .mapToLong(all::time)
                    .summaryStatistics();
            for (long time : times.getCount() == 0 ? new long[0] : new long[] {times.getMax(), times.getMin()}) {
                double height = PLOT.height() * (double) time / (double) top;
                surface.fill(
                        new Surface.Box(
                                PLOT.x() + step * (first - all.first()),
                                PLOT.bottom() - height,
                                step * (last + 1 - first) * (step > 6 ? 0.85 : 1),
                                height),
                        time == times.getMin() ? SHORTEST : LONGEST);
            }
        }
        for (long number : TimeAxis.of(all.first(), all.last(), MOST_TICKS + 4).ticks()) {
            surface.text(
                    String.valueOf(number),
                    PLOT.x() + step * ((double) (number - all.first()) + 0.45),
                    PLOT.bottom() + 14,
                    SLIDE_TEXT - 1,
                    Surface.Anchor.MIDDLE,
                    INK);
        }
        surface.text(
                "Iteration"
                        + (perColumn == 1 ? "" : " (a column has the shortest and the longest of " + perColumn + ")")
                        + (keepsAll || all.countInterrupted() == 0 ? "" : "; those with tracing off are left out"),
                PLOT.x() + PLOT.width() / 2,
                PLOT.bottom() + 40,
                SLIDE_TEXT,
                Surface.Anchor.MIDDLE,
                INK);
    }
}
