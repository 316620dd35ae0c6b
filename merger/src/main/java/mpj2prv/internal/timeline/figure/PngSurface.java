package mpj2prv.internal.timeline.figure;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.AffineTransform;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.os.Machine;

/** Draws with Java 2D, which needs fonts but no display. */
public final class PngSurface implements Surface {
    private final BufferedImage image;
    private final Graphics2D pen;

    PngSurface(int width, int height) {
        image = new BufferedImage(Drawing.SCALE * width, Drawing.SCALE * height, BufferedImage.TYPE_INT_RGB);
        pen = image.createGraphics();
        pen.scale(Drawing.SCALE, Drawing.SCALE);
        pen.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        pen.setRenderingHint(RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_ON);
        pen.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
    }

    /** Compute nodes often have neither fonts nor the libraries that Java draws them with. */
    public static void checkFonts(Path output) {
        try {
            new PngSurface(1, 1).text("0", 0, 0, 1, Anchor.START, 0);
        } catch (RuntimeException | InternalError | LinkageError e) {
            throw Failure.in(
                    output,
                    "Java finds no fonts on " + Machine.name() + ", and a PNG needs one",
                    "write an .svg or .html, which need none, or install fontconfig and a font");
        }
    }

    static BufferedImage image(int[] pixels, int width, int firstLine, int lines) {
        BufferedImage part = new BufferedImage(width, lines, BufferedImage.TYPE_INT_RGB);
        part.setRGB(0, 0, width, lines, pixels, firstLine * width, width);
        return part;
    }

    static byte[] encode(BufferedImage picture) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (MemoryCacheImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
            ImageIO.write(picture, "png", out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    @Override
    public void fill(Box box, int colour) {
        use(colour, 1);
        pen.fill(rectangle(box));
    }

    @Override
    public void pixels(Box box, int[] pixels, int width, int firstLine, int lines) {
        AffineTransform stretch =
                new AffineTransform(box.width() / width, 0, 0, box.height() / lines, box.x(), box.y());
        pen.drawImage(image(pixels, width, firstLine, lines), stretch, null);
    }

    @Override
    public void line(int colour, double opacity, double thickness, double... points) {
        use(colour, opacity);
        pen.setStroke(new BasicStroke((float) thickness));
        pen.draw(path(points));
    }

    @Override
    public void polygon(int colour, double opacity, double... points) {
        use(colour, opacity);
        pen.fill(path(points));
    }

    @Override
    public void text(String text, double x, double y, double size, Anchor anchor, int colour) {
        use(colour, 1);
        // Java takes its default font where there is no Liberation Sans, and Figure leaves room for a wider one.
        pen.setFont(new Font("Liberation Sans", Font.PLAIN, 1).deriveFont((float) size));
        double width = pen.getFontMetrics().getStringBounds(text, pen).getWidth();
        double before = switch (anchor) {
            case START -> 0;
            case MIDDLE -> width / 2;
            case END -> width;
        };
        pen.drawString(text, (float) (x - before), (float) (y + Drawing.BASELINE * size));
    }

    @Override
    public void within(Box box, Runnable drawing) {
        pen.setClip(rectangle(box));
        drawing.run();
        pen.setClip(null);
    }

    @Override
    public byte[] file() {
        return encode(image);
    }

    private void use(int colour, double opacity) {
        pen.setColor(new Color(((int) Math.round(255 * opacity) << 24) | colour, true));
    }

    private static Rectangle2D rectangle(Box box) {
        return new Rectangle2D.Double(box.x(), box.y(), box.width(), box.height());
    }

    private static Path2D path(double... points) {
        Path2D path = new Path2D.Double();
        path.moveTo(points[0], points[1]);
        for (int i = 2; i < points.length; i += 2) {
            path.lineTo(points[i], points[i + 1]);
        }
        return path;
    }
}
