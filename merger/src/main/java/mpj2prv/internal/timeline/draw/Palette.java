package mpj2prv.internal.timeline.draw;

import java.awt.Color;

/** Colours, as {@code 0xRRGGBB}, for what a {@code .pcf} gives none. */
public final class Palette {
    public static final int WHITE = 0xFFFFFF;
    public static final int GREY = 0xC0C4C9;
    public static final int INK = 0x1B1F24;
    public static final int MARKED = 0x00A844;

    /** For a state that the trace colours white, since white means that there is no state. */
    static final int OFF_WHITE = 0xDDE1E6;

    private static final int[] DISTINCT = {
        0x2F6DB5, 0xF08A24, 0x3A9D4F, 0xD43D3D, 0x8B62C2, 0x1FB0C4, 0xF2E041, 0xDE6FB2, 0x8C5B3F, 0x9BCB5C, 0x24406E,
        0x8F959C
    };
    /** It gets darker all the way, so it also reads in grey. */
    private static final int[] GRADIENT = {0xF4E66B, 0x7CCB6E, 0x23988C, 0x31598F, 0x3B1259};

    private static final double GOLDEN_SECTION = 0.6180339887498949;

    private Palette() {}

    public static int distinct(long number) {
        if (number >= 0 && number < DISTINCT.length) {
            return DISTINCT[(int) number];
        }
        int turn = Math.floorMod(Long.hashCode(number), 1 << 20);
        return Color.HSBtoRGB((float) (turn * GOLDEN_SECTION % 1), 0.45f + 0.2f * (turn % 3), 0.9f - 0.2f * (turn % 2))
                & WHITE;
    }

    /** A light colour of a flame, which is the same wherever the name occurs. */
    public static int warm(String name) {
        double place = Math.floorMod(name.hashCode(), 1 << 20) * GOLDEN_SECTION % 1;
        return Color.HSBtoRGB((float) (0.03 + 0.11 * place), 0.45f + 0.08f * Math.floorMod(name.hashCode(), 3), 1)
                & WHITE;
    }

    /** From 0 to 1. */
    public static int gradient(double place) {
        double stop = place * (GRADIENT.length - 1);
        int before = Math.min((int) stop, GRADIENT.length - 2);
        int rgb = 0;
        for (int shift = 0; shift < 24; shift += 8) {
            int from = (GRADIENT[before] >> shift) & 0xFF;
            int to = (GRADIENT[before + 1] >> shift) & 0xFF;
            rgb |= (int) Math.round(from + (to - from) * (stop - before)) << shift;
        }
        return rgb;
    }

    /** The square of the distance in the cube of colours. */
    public static int distance(int one, int other) {
        int sum = 0;
        for (int shift = 0; shift < 24; shift += 8) {
            int difference = ((one >> shift) & 0xFF) - ((other >> shift) & 0xFF);
            sum += difference * difference;
        }
        return sum;
    }

    /** The colour of text on a bar. */
    public static int inkOn(int rgb) {
        return 299 * (rgb >> 16) + 587 * ((rgb >> 8) & 0xFF) + 114 * (rgb & 0xFF) < 140_000 ? WHITE : INK;
    }

    public static String css(int rgb) {
        return "#" + Integer.toHexString(rgb | (1 << 24)).substring(1);
    }
}
