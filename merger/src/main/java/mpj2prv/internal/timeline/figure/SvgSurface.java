package mpj2prv.internal.timeline.figure;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Base64;
import java.util.Locale;
import java.util.stream.Collectors;
import mpj2prv.internal.runtime.numbers.Units;
import mpj2prv.internal.timeline.draw.Palette;
import org.apache.commons.text.StringEscapeUtils;

/** Writes SVG. The bars are embedded pictures, which bounds the file; all else is shapes and text. */
final class SvgSurface implements Surface {
    private final StringBuilder svg = new StringBuilder();
    private int clips;

    SvgSurface(int width, int height) {
        add("<?xml version='1.0' encoding='UTF-8'?>");
        add("<svg xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink' width='" + width
                + "' height='" + height + "' viewBox='0 0 " + width + " " + height
                + "' font-family='Liberation Sans, Helvetica, Arial, sans-serif'>");
    }

    @Override
    public void fill(Box box, int colour) {
        add("<rect " + place(box) + " fill='" + Palette.css(colour) + "'/>");
    }

    @Override
    public void pixels(Box box, int[] pixels, int width, int firstLine, int lines) {
        byte[] png = PngSurface.encode(PngSurface.image(pixels, width, firstLine, lines));
        add("<image " + place(box) + " preserveAspectRatio='none' image-rendering='optimizeSpeed'"
                + " xlink:href='data:image/png;base64," + Base64.getEncoder().encodeToString(png) + "'/>");
    }

    @Override
    public void line(int colour, double opacity, double thickness, double... points) {
        add("<polyline points='" + numbers(points) + "' fill='none' stroke='" + Palette.css(colour) + "' opacity='"
                + numbers(opacity) + "' stroke-width='" + numbers(thickness) + "'/>");
    }

    @Override
    public void polygon(int colour, double opacity, double... points) {
        add("<polygon points='" + numbers(points) + "' fill='" + Palette.css(colour) + "' opacity='" + numbers(opacity)
                + "'/>");
    }

    @Override
    public void text(String text, double x, double y, double size, Anchor anchor, int colour) {
        add("<text x='" + numbers(x) + "' y='" + numbers(y + Drawing.BASELINE * size) + "' font-size='" + numbers(size)
                + "' text-anchor='" + anchor.name().toLowerCase(Locale.ROOT) + "' fill='" + Palette.css(colour) + "'>"
                + StringEscapeUtils.escapeXml10(text) + "</text>");
    }

    @Override
    public void within(Box box, Runnable drawing) {
        clips++;
        add("<clipPath id='c" + clips + "'><rect " + place(box) + "/></clipPath><g clip-path='url(#c" + clips + ")'>");
        drawing.run();
        add("</g>");
    }

    @Override
    public byte[] file() {
        return (svg + "</svg>\n").getBytes(UTF_8);
    }

    private void add(String line) {
        svg.append(line).append('\n');
    }

    private static String place(Box box) {
        return "x='" + numbers(box.x()) + "' y='" + numbers(box.y()) + "' width='" + numbers(box.width()) + "' height='"
                + numbers(box.height()) + "'";
    }

    private static String numbers(double... values) {
        return Arrays.stream(values).mapToObj(value -> Units.decimal(value, 2)).collect(Collectors.joining(" "));
    }
}
