package mpj2prv.internal.timeline.figure;

import java.nio.file.Path;
import mpj2prv.internal.analysis.report.Report;
import mpj2prv.internal.runtime.diagnostics.Terminal;
import mpj2prv.internal.timeline.draw.Palette;
import org.apache.commons.lang3.StringUtils;

/** A figure of the usual width under a title, which can be written in either format. */
public abstract class Drawing {
    /** Pixels per point. */
    static final int SCALE = 2;

    /** How far a text's baseline lies below its middle, as a share of its size. */
    static final double BASELINE = 0.35;

    static final int INK = Palette.INK;
    static final int FAINT = 0x59626D;
    static final int WIDTH = 1000;
    static final int MARGIN = 14;
    static final int TITLE_HEIGHT = 40;

    /** Large enough for a slide. */
    static final int SLIDE_TEXT = 15;

    private static final double CHARACTER_WIDTH = 0.62;

    abstract int height();

    abstract void drawOn(Surface surface);

    public final byte[] png() {
        return draw(new PngSurface(WIDTH, height()));
    }

    public final byte[] svg() {
        return draw(new SvgSurface(WIDTH, height()));
    }

    private byte[] draw(Surface surface) {
        surface.fill(new Surface.Box(0, 0, WIDTH, height()), Palette.WHITE);
        drawOn(surface);
        return surface.file();
    }

    /** On the safe side for common sans-serif fonts, because an SVG's font is the reader's choice. */
    static double widthOf(String text, double size) {
        return CHARACTER_WIDTH * size * text.length();
    }

    /** As much of a label as fits the width, which may be nothing. */
    static String fitted(String label, double size, double width) {
        int longest = (int) (width / size / CHARACTER_WIDTH + 1e-6);
        return longest >= label.length() || longest >= 3
                ? StringUtils.abbreviate(Terminal.printable(label), "\u2026", Math.max(3, longest))
                : "";
    }

    static void drawTitle(Surface surface, String title) {
        surface.text(
                fitted(title, SLIDE_TEXT + 2, WIDTH - 2 * MARGIN),
                MARGIN,
                TITLE_HEIGHT / 2.0,
                SLIDE_TEXT + 2,
                Surface.Anchor.START,
                INK);
    }

    /** The last part of the trace's name, which is all that a title has room for. */
    static String nameOf(Report report) {
        return String.valueOf(
                Path.of(report.trace()).toAbsolutePath().normalize().getFileName());
    }
}
