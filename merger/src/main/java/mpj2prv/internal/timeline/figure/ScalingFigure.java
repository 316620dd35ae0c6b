package mpj2prv.internal.timeline.figure;

import java.util.List;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/** The scaling table, with each efficiency on POP's colours: red up to 60%, and green from 80%. */
final class ScalingFigure extends Drawing {
    private static final int ROW_HEIGHT = 28;
    private static final int NAMES_WIDTH = 330;
    private static final int POOR = 0xF4A6A0;
    private static final int FAIR = 0xF9E79B;
    private static final int GOOD = 0xA9DBA4;

    private final List<List<String>> rows;
    private final List<String> runs;

    /** The first row has the title, and the names of the runs in full. */
    ScalingFigure(List<List<String>> rows, List<String> runs) {
        this.rows = rows;
        this.runs = Set.copyOf(runs).size() == runs.size() ? runs : rows.get(0).subList(1, runs.size() + 1);
    }

    @Override
    int height() {
        return TITLE_HEIGHT + rows.size() * ROW_HEIGHT + MARGIN;
    }

    @Override
    void drawOn(Surface surface) {
        drawTitle(surface, rows.get(0).get(0));
        double width = (double) (WIDTH - NAMES_WIDTH - MARGIN) / runs.size();
        double size = Math.min(SLIDE_TEXT, width / 5);
        for (int row = 0; row < rows.size(); row++) {
            double y = TITLE_HEIGHT + row * ROW_HEIGHT;
            String name = row == 0 ? "" : rows.get(row).get(0);
            surface.text(
                    name.strip(),
                    MARGIN + 8 * (name.length() - name.stripLeading().length()),
                    y + ROW_HEIGHT / 2.0,
                    SLIDE_TEXT,
                    Surface.Anchor.START,
                    INK);
            for (int run = 0; run < runs.size(); run++) {
                String cell = row == 0 ? runs.get(run) : rows.get(row).get(run + 1);
                double x = NAMES_WIDTH + run * width;
                if (row > 0 && cell.endsWith("%")) {
                    double percent = Double.parseDouble(StringUtils.chop(cell));
                    surface.fill(
                            new Surface.Box(x + 1, y + 1, width - 2, ROW_HEIGHT - 2),
                            percent < 60 ? POOR : percent < 80 ? FAIR : GOOD);
                }
                surface.text(
                        fitted(cell, size, width),
                        x + width / 2,
                        y + ROW_HEIGHT / 2.0,
                        size,
                        Surface.Anchor.MIDDLE,
                        INK);
            }
        }
    }
}
