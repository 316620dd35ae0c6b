package mpj2prv.internal.timeline.figure;

/** What a {@link Drawing} is drawn on. Lengths are points from the top left, and colours {@code 0xRRGGBB}. */
interface Surface {
    /** Which part of a text lies at its x. */
    enum Anchor {
        START,
        MIDDLE,
        END
    }

    record Box(double x, double y, double width, double height) {
        double right() {
            return x + width;
        }

        double bottom() {
            return y + height;
        }
    }

    void fill(Box box, int colour);

    /** Stretches {@code lines} lines of pixels, from {@code firstLine}, over the box. */
    void pixels(Box box, int[] pixels, int width, int firstLine, int lines);

    /** {@code points} are x and y in turn. */
    void line(int colour, double opacity, double thickness, double... points);

    void polygon(int colour, double opacity, double... points);

    /** {@code y} is the text's middle. */
    void text(String text, double x, double y, double size, Anchor anchor, int colour);

    /** Runs {@code drawing} so that nothing shows outside the box. */
    void within(Box box, Runnable drawing);

    byte[] file();
}
