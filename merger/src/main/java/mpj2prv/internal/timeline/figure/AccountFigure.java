package mpj2prv.internal.timeline.figure;

import java.util.ArrayList;
import java.util.List;
import mpj2prv.internal.analysis.account.Loss;
import mpj2prv.internal.analysis.report.Focus;
import mpj2prv.internal.analysis.report.Report;
import mpj2prv.internal.analysis.report.Words;
import mpj2prv.internal.timeline.draw.Palette;

/** A bar for the useful time and for each kind of loss, as shares of the threads' time in the focus. */
final class AccountFigure extends Drawing {
    private static final int ROW_HEIGHT = 36;
    private static final int LEFT = 270;
    private static final int LONGEST_BAR = 550;
    private static final double LEAST_SHARE = 0.001;
    private static final int USEFUL = 0x2F6DB5;
    private static final int LOST = 0xD9662B;

    private record Bar(String name, double time, int colour) {}

    private final Report report;
    private final List<Bar> bars = new ArrayList<>();

    AccountFigure(Report report) {
        this.report = report;
        Focus focus = report.focus();
        bars.add(new Bar("Useful", focus.account().useful().doubleValue(), USEFUL));
        focus.account().losses().stream()
                .filter(lost -> focus.share(lost.time().doubleValue()) >= LEAST_SHARE)
                .forEach(lost -> bars.add(new Bar(
                        lost.kind().title,
                        lost.time().doubleValue(),
                        lost.kind() == Loss.UNEXPLAINED ? Palette.GREY : LOST)));
    }

    @Override
    int height() {
        return TITLE_HEIGHT + bars.size() * ROW_HEIGHT + MARGIN;
    }

    @Override
    void drawOn(Surface surface) {
        drawTitle(
                surface,
                nameOf(report) + ": where the threads' "
                        + Words.time(report.focus().account().total().doubleValue()) + " in the focus went");
        double longest = bars.stream().mapToDouble(Bar::time).max().orElseThrow();
        for (int row = 0; row < bars.size(); row++) {
            Bar bar = bars.get(row);
            double y = TITLE_HEIGHT + (row + 0.5) * ROW_HEIGHT;
            double length = LONGEST_BAR * bar.time / longest;
            surface.text(bar.name, LEFT - 10, y, SLIDE_TEXT, Surface.Anchor.END, INK);
            surface.fill(new Surface.Box(LEFT, y - 0.36 * ROW_HEIGHT, length, 0.72 * ROW_HEIGHT), bar.colour);
            surface.text(
                    Words.percent(report.focus().share(bar.time)) + " (" + Words.time(bar.time) + ")",
                    LEFT + length + 8,
                    y,
                    SLIDE_TEXT,
                    Surface.Anchor.START,
                    INK);
        }
    }
}
