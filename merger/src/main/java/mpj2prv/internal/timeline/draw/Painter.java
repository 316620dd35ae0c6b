package mpj2prv.internal.timeline.draw;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import mpj2prv.internal.runtime.threads.Budget;
import mpj2prv.internal.timeline.index.Cover;
import mpj2prv.internal.timeline.index.IntervalTable;
import mpj2prv.internal.timeline.index.Layer;

/**
 * Turns pieces into pixels. It measures what share of each pixel's time and threads every key has. A tall strip stacks
 * the shares, as Jumpshot's previews do; a thin one blends their colours.
 *
 * <p>Shares are kept as differences from the pixel before, so a piece costs the same however wide it is.
 * {@code painter.js} does the same for a saved page.
 */
public final class Painter implements Cover.Canvas {
    /** A piece that is large enough for a border, and perhaps for its name. */
    public record Wide(int strip, long begin, long end, Legend.Entry entry) {}

    private static final int LEAST_WIDE_HEIGHT = 6;
    private static final int LEAST_WIDE_WIDTH = 6;
    private static final int LEAST_STACKED_HEIGHT = 4;
    private static final int MOST_LINES = 8192;
    private static final int LEAST_KEYS = 12;
    private static final int MOST_KEYS = 128;

    // Keys beyond those that get a line of their own share four: their share, and its red, green and blue.
    private static final int OTHERS = 0;
    private static final int FIRST_KEY = 4;
    /** Rounding leaves traces below this. */
    private static final float NOTHING = 1e-3f;

    /**
     * The last frame's lines, all 0 again. Making them anew for each frame would cost more in collections than in
     * painting.
     */
    private static final AtomicReference<Deque<float[]>> SPARE_LINES = new AtomicReference<>();

    private final Strips strips;
    private final Legend legend;
    private final long from;
    private final long to;
    private final int width;
    private final int stripHeight;
    private final double pixelsPerNanosecond;
    private final long wideNanoseconds;
    private final int keys;
    private final float[][][] lines;
    /** By strip and pixel: whether any line has a difference there. */
    private final boolean[][] changes;

    private final Deque<float[]> spare = Objects.requireNonNullElseGet(SPARE_LINES.getAndSet(null), ArrayDeque::new);
    private final List<Wide> bars = new ArrayList<>();

    Painter(Strips strips, Legend legend, Viewport view, int barHeight) {
        this.strips = strips;
        this.legend = legend;
        from = view.from();
        to = view.to();
        width = view.width();
        stripHeight = barHeight < LEAST_STACKED_HEIGHT ? 1 : barHeight;
        pixelsPerNanosecond = (double) width / (to - from);
        wideNanoseconds =
                barHeight < LEAST_WIDE_HEIGHT ? Long.MAX_VALUE : (long) (LEAST_WIDE_WIDTH / pixelsPerNanosecond);
        keys = Budget.clamp(MOST_LINES / strips.count(), LEAST_KEYS, MOST_KEYS);
        lines = new float[strips.count()][FIRST_KEY + keys][];
        changes = new boolean[strips.count()][width + 2];
        spare.removeIf(line -> line.length != width + 2);
    }

    int stripHeight() {
        return stripHeight;
    }

    List<Wide> bars() {
        return bars;
    }

    @Override
    public void draw(Layer layer, IntervalTable pieces, int threadsPerPiece, long binNanoseconds) {
        for (int piece = 0; piece < pieces.size(); piece++) {
            long begin = Math.max(from, pieces.begin(piece));
            long end = Math.min(to, pieces.end(piece));
            int strip = strips.of(pieces.thread(piece));
            if (begin >= end || strip == RowMap.HIDDEN || layer.isBlank(pieces.value(piece))) {
                continue;
            }
            long length = pieces.end(piece) - pieces.begin(piece);
            float density = pieces.filled(piece) == length ? 1 : (float) pieces.filled(piece) / length;
            Legend.Entry entry = legend.entry(pieces.value(piece));
            entry.nanoseconds += (double) (end - begin) * density;
            if (entry.hidden) {
                continue;
            }
            double left = (begin - from) * pixelsPerNanosecond;
            double right = (end - from) * pixelsPerNanosecond;
            if (entry.number < keys) {
                add(strip, FIRST_KEY + entry.number, left, right, density);
            } else {
                add(strip, OTHERS, left, right, density);
                for (int part = 0; part < 3; part++) {
                    add(strip, OTHERS + 1 + part, left, right, density * channel(entry.colour, part));
                }
            }
            if (end - begin > wideNanoseconds && density == 1 && strips.threadsIn(strip) == 1) {
                bars.add(new Wide(strip, begin, end, entry));
            }
        }
    }

    private void add(int strip, int number, double left, double right, float amount) {
        float[] line = lines[strip][number];
        if (line == null) {
            line = lines[strip][number] = spare.isEmpty() ? new float[width + 2] : spare.pop();
        }
        step(line, changes[strip], left, amount);
        step(line, changes[strip], right, -amount);
    }

    private static void step(float[] line, boolean[] changed, double x, float amount) {
        int pixel = (int) x;
        float later = amount * (float) (x - pixel);
        line[pixel] += amount - later;
        line[pixel + 1] += later;
        changed[pixel] = true;
        changed[pixel + 1] = true;
    }

    private static int channel(int rgb, int part) {
        return (rgb >> (16 - 8 * part)) & 0xFF;
    }

    /** Line by line, as {@code 0xRRGGBB}. It uses the shares up. */
    int[] pixels() {
        List<Legend.Entry> stacked = legend.asMet().stream()
                .limit(keys)
                .sorted(Comparator.comparingLong(entry -> entry.key))
                .toList();
        int[] pixels = new int[strips.count() * stripHeight * width];
        Column column = new Column(keys + 1);
        for (int strip = 0; strip < strips.count(); strip++) {
            float[][] own = lines[strip];
            Legend.Entry[] present = stacked.stream()
                    .filter(entry -> own[FIRST_KEY + entry.number] != null)
                    .toArray(Legend.Entry[]::new);
            float[] shares = new float[FIRST_KEY + keys];
            int bottom = ((strip + 1) * stripHeight - 1) * width;
            for (int x = 0, next; x < width; x = next) {
                for (Legend.Entry entry : present) {
                    int number = FIRST_KEY + entry.number;
                    column.add(shares[number] += own[number][x], entry.colour);
                }
                if (own[OTHERS] != null) {
                    addOthers(own, x, shares, column);
                }
                column.pour(strips.threadsIn(strip), pixels, bottom + x);
                next = x + 1;
                while (next < width && !changes[strip][next]) {
                    next++;
                }
                for (int line = 0, at = bottom; next > x + 1 && line < stripHeight; line++, at -= width) {
                    Arrays.fill(pixels, at + x + 1, at + next, pixels[at + x]);
                }
            }
            recycle(own);
        }
        SPARE_LINES.set(spare);
        return pixels;
    }

    private void recycle(float[][] used) {
        for (float[] line : used) {
            if (line != null) {
                Arrays.fill(line, 0);
                spare.push(line);
            }
        }
    }

    private static void addOthers(float[][] own, int x, float[] shares, Column column) {
        shares[OTHERS] += own[OTHERS][x];
        int rgb = 0;
        for (int part = OTHERS + 1; part < FIRST_KEY; part++) {
            shares[part] += own[part][x];
            rgb = (rgb << 8) | Budget.clamp(Math.round(shares[part] / shares[OTHERS]), 0, 0xFF);
        }
        column.add(shares[OTHERS], rgb);
    }

    /** The shares of one pixel's width of one strip, from the bottom up. */
    private final class Column {
        private static final int WHOLE = 256;

        private final float[] tops;
        private final int[] colours;
        private int count;
        private float total;

        Column(int most) {
            tops = new float[most];
            colours = new int[most];
        }

        void add(float share, int colour) {
            if (share > NOTHING) {
                total += share;
                tops[count] = total;
                colours[count++] = colour;
            }
        }

        /** Fills the pixels from {@code bottom} upwards, and empties the column. What is left over stays white. */
        void pour(int threads, int[] pixels, int bottom) {
            float scale = WHOLE * stripHeight / Math.max(total, threads);
            int at = bottom;
            int level = 0;
            long mix = 0;
            for (int share = 0; share <= count; share++) {
                int top = share == count ? WHOLE * stripHeight : (int) (tops[share] * scale + 0.5f);
                long colour = spread(share == count ? Palette.WHITE : colours[share]);
                while (level < top) {
                    int poured = Math.min(top, (level | (WHOLE - 1)) + 1) - level;
                    mix += poured * colour;
                    level += poured;
                    if (level % WHOLE == 0) {
                        pixels[at] = (int) (((mix >> 24) & 0xFF0000) | ((mix >> 16) & 0xFF00) | ((mix >> 8) & 0xFF));
                        at -= width;
                        mix = 0;
                    }
                }
            }
            count = 0;
            total = 0;
        }

        /** Gives each channel 16 bits, so that one multiplication weighs all three. */
        private static long spread(int rgb) {
            return ((rgb & 0xFF0000L) << 16) | ((rgb & 0xFF00L) << 8) | (rgb & 0xFF);
        }
    }
}
