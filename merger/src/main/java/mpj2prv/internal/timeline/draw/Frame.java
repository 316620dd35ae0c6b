package mpj2prv.internal.timeline.draw;

import it.unimi.dsi.fastutil.longs.Long2DoubleOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import mpj2prv.internal.runtime.bytes.Bytes;
import mpj2prv.internal.runtime.bytes.Packer;
import mpj2prv.internal.runtime.text.Json;
import mpj2prv.internal.timeline.index.Cover;
import mpj2prv.internal.timeline.index.Layer;
import mpj2prv.internal.timeline.index.TraceIndex;

/** One picture of a trace: the bars as pixels, and what is drawn over them. */
public final class Frame {
    /** The events of a thread at one time. */
    public record Mark(int thread, long time) {}

    /** The part of a tall row that its bar takes; marks stand in the rest. */
    public static final double BAR_SHARE = 0.72;

    /** More would hide the bars, so none are drawn. */
    static final int MOST_ARROWS = 4000;

    static final int MOST_MARKS = 4000;
    static final int LEAST_MARKED_HEIGHT = 8;
    /** Bounds the time of a frame. Beyond it, bins grow wider than a pixel. */
    private static final long MOST_PIECES = 2_500_000;

    private static final double PIXELS_PER_BIN = 1.5;
    private static final int PIXELS_PER_PATH_BIN = 4;
    private static final int MOST_PATH_PIECES = 20_000;
    private static final int TALLEST_BAR = 64;
    public static final int MOST_LEGEND_ENTRIES = 500;
    private static final int LONGEST_RUN = 256;

    public final Viewport view;
    public final Strips strips;
    public final Legend legend;
    public final int stripHeight;
    public final int[] pixels;
    public final List<Painter.Wide> bars;
    final long longestBin;
    public final List<Arrow> arrows = new ArrayList<>();
    public final Set<Mark> marks = new LinkedHashSet<>();
    public boolean tooManyArrows;
    public boolean tooManyMarks;

    private List<Causes.Stretch> path = List.of();
    private final TraceIndex index;
    private final RowMap rows;

    /** The keys of amounts are steps of a scale. So a page that hides some gives the {@code scale} that they are of. */
    public Frame(
            TraceIndex index,
            RowMap rows,
            Viewport view,
            Colouring colouring,
            Optional<Scale> scale,
            LongSet hiddenKeys) {
        if (view.rows() > rows.count() - view.firstRow()) {
            throw new IllegalArgumentException("there are only " + rows.count() + " rows");
        }
        this.index = index;
        this.rows = rows;
        this.view = view;
        strips = new Strips(rows, view.firstRow(), view.rows(), view.height());

        long grain = (long) (PIXELS_PER_BIN * (view.to() - view.from()) / view.width());
        Cover cover =
                new Cover(colouring.index(), colouring.layers(), view.from(), view.to(), strips, grain, MOST_PIECES);
        legend = new Legend(
                colouring,
                colouring.showsAmounts()
                        ? scale.filter(given -> given.least() <= given.most())
                                .orElseGet(() -> fitScale(colouring, cover))
                        : Scale.NONE,
                hiddenKeys);
        int barHeight = (int) Math.min(TALLEST_BAR, BAR_SHARE * view.height() / view.rows());
        Painter painter = new Painter(strips, legend, view, barHeight);
        colouring.draw(cover, painter);
        longestBin = cover.longestBin();
        stripHeight = painter.stripHeight();
        pixels = painter.pixels();
        bars = painter.bars();
    }

    private Scale fitScale(Colouring colouring, Cover cover) {
        Long2DoubleOpenHashMap timeByShade = new Long2DoubleOpenHashMap();
        colouring.draw(cover, (layer, pieces, threads, bin) -> {
            for (int row = 0; row < pieces.size(); row++) {
                long shown = Math.min(view.to(), pieces.end(row)) - Math.max(view.from(), pieces.begin(row));
                if (shown > 0 && strips.shows(pieces.thread(row)) && !layer.isBlank(pieces.value(row))) {
                    timeByShade.addTo(pieces.value(row), shown * pieces.density(row));
                }
            }
        });
        return Scale.fit(timeByShade);
    }

    public void addPath(Causes causes) {
        path = causes.path(
                strips,
                view.from(),
                view.to(),
                PIXELS_PER_PATH_BIN * (view.to() - view.from()) / view.width(),
                MOST_PATH_PIECES);
    }

    /** Adds the messages that have an end on screen. One within a folded row has nothing to show. */
    public void addArrows() {
        tooManyArrows = !index.scan(index.messages(), strips.window(view.from(), view.to()), (messages, row) -> {
            int sender = messages.thread(row);
            int receiver = messages.receiver(row);
            if ((strips.shows(sender) || strips.shows(receiver))
                    && rows.rowOf(sender) != RowMap.HIDDEN
                    && rows.rowOf(receiver) != RowMap.HIDDEN
                    && (rows.fold() == RowLevel.THREAD || rows.rowOf(sender) != rows.rowOf(receiver))) {
                arrows.add(Arrow.of(messages, row));
            }
            return arrows.size() <= MOST_ARROWS;
        });
        if (tooManyArrows) {
            arrows.clear();
        }
    }

    public void addMarks(List<Layer> layers) {
        tooManyMarks = !layers.isEmpty() && view.height() / view.rows() < LEAST_MARKED_HEIGHT;
        for (int i = 0; i < layers.size() && !tooManyMarks; i++) {
            Layer layer = layers.get(i);
            tooManyMarks = !index.scan(layer, strips.window(view.from(), view.to()), (events, row) -> {
                long time = layer.eventTime(events, row);
                if (time >= view.from() && time <= view.to() && strips.shows(events.thread(row))) {
                    marks.add(new Mark(events.thread(row), time));
                }
                return marks.size() <= MOST_MARKS;
            });
        }
        if (tooManyMarks) {
            marks.clear();
        }
    }

    /** Its shares are of the time of all threads on screen. */
    public List<Legend.Line> legendLines(int most) {
        return legend.lines((double) (view.to() - view.from()) * strips.threads(), most);
    }

    /**
     * For the page: the length of a JSON text, that text, and runs of pixels as red, green, blue and length less one.
     */
    public byte[] pack() {
        Packer out = new Packer().putString(Json.compact(json()));
        byte[] bytes = out.reserve(Integer.BYTES * pixels.length);
        int at = out.size();
        for (int start = 0; start < pixels.length; at += Integer.BYTES) {
            int end = start + 1;
            while (end < pixels.length && end - start < LONGEST_RUN && pixels[end] == pixels[start]) {
                end++;
            }
            Bytes.putInt(bytes, at, Integer.reverseBytes((pixels[start] << 8) | (end - start - 1)));
            start = end;
        }
        return Arrays.copyOf(bytes, at);
    }

    private Json.Fields json() {
        return Json.with("firstRow", strips.firstRow())
                .with("rowsPerStrip", strips.rowsPerStrip())
                .with("strips", strips.count())
                .with("stripHeight", stripHeight)
                .with("longestBin", longestBin)
                .with("tooManyArrows", tooManyArrows)
                .with("tooManyMarks", tooManyMarks)
                .with("scale", List.of(legend.scale.least(), legend.scale.most()))
                .with("path", path.stream().map(Causes.Stretch::json))
                .with("legend", legendLines(MOST_LEGEND_ENTRIES).stream().map(Legend.Line::json))
                .with("bars", bars.stream().map(this::json))
                .with("arrows", arrows.stream().map(Arrow::json))
                .with("marks", marks.stream().map(mark -> List.of(mark.thread(), mark.time())));
    }

    private List<Object> json(Painter.Wide bar) {
        return List.of(strips.firstRow() + bar.strip(), bar.begin(), bar.end(), String.valueOf(bar.entry().key));
    }
}
