package mpj2prv.internal.timeline.page;

import it.unimi.dsi.fastutil.longs.Long2IntMap;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import mpj2prv.internal.runtime.numbers.Units;
import mpj2prv.internal.runtime.text.Json;
import mpj2prv.internal.timeline.draw.Colouring;
import mpj2prv.internal.timeline.draw.Legend;
import mpj2prv.internal.timeline.draw.RowMap;
import mpj2prv.internal.timeline.draw.Scale;
import mpj2prv.internal.timeline.index.Cover;
import mpj2prv.internal.timeline.index.Interval;
import mpj2prv.internal.timeline.index.IntervalTable;
import mpj2prv.internal.timeline.index.Layer;
import mpj2prv.internal.timeline.index.Ranking;
import mpj2prv.internal.timeline.index.TraceIndex;
import mpj2prv.internal.timeline.index.Window;

/** One colouring's bars for a saved page, as fine as a number of pieces allows. */
final class SavedBars implements Cover.Canvas {
    /** Of summed records, the longest of so many names are also kept as they are. */
    private static final int RANKED_NAMES = 40;

    private final TraceIndex index;
    private final Colouring colouring;
    private final RowMap rows;
    private final long from;
    private final long to;
    private final Legend legend;
    private final List<SavedBar> kept = new ArrayList<>();
    private long longestBin;

    SavedBars(Colouring colouring, RowMap rows, long from, long to, int most) {
        index = colouring.index();
        this.colouring = colouring;
        this.rows = rows;
        this.from = from;
        this.to = to;
        legend = new Legend(colouring, Scale.NONE, LongSet.of());
        // A cover counts whole blocks, of which a short time of many threads needs only a few records.
        boolean fitsWhole = countRecords(most) <= most;
        Cover cover = new Cover(index, colouring.layers(), from, to, rows, 1, fitsWhole ? Long.MAX_VALUE : most);
        longestBin = cover.longestBin();
        if (fitsWhole || (cover.pieces() <= most && longestBin <= (to - from) / Grid.FEW_BINS)) {
            colouring.draw(cover, this);
        } else {
            Grid grid = new Grid(rows, legend, colouring.showsAmounts(), from, to, most);
            colouring.draw(new Cover(index, colouring.layers(), from, to, rows, grid.bin(), Long.MAX_VALUE), grid);
            kept.addAll(grid.pieces());
            longestBin = Math.max(2, grid.bin());
        }
    }

    @Override
    public void draw(Layer layer, IntervalTable pieces, int threadsPerPiece, long binNanoseconds) {
        for (int row = 0; row < pieces.size(); row++) {
            long begin = pieces.begin(row);
            long end = pieces.end(row);
            if (begin < end
                    && begin < to
                    && end > from
                    && rows.shows(pieces.thread(row))
                    && !layer.isBlank(pieces.value(row))) {
                kept.add(new SavedBar(
                        pieces.thread(row),
                        binNanoseconds > 1 ? 1 : 0,
                        begin,
                        end - begin,
                        pieces.filled(row),
                        legend.entry(pieces.value(row))));
            }
        }
    }

    /** Of the page's time and rows. It counts no further than one beyond {@code most}. */
    private long countRecords(int most) {
        long[] count = {0};
        for (Layer layer : colouring.layers()) {
            index.scan(layer, new Window(from, to, 0, rows.threads() - 1), (records, row) -> {
                count[0] += rows.shows(records.thread(row)) && !layer.isBlank(records.value(row)) ? 1 : 0;
                return count[0] <= most;
            });
        }
        return count[0];
    }

    /** What the page lacks, in words. */
    List<String> losses() {
        List<String> losses = new ArrayList<>();
        if (longestBin > 1) {
            losses.add(colouring.label() + ": summed over stretches of up to " + Units.time(longestBin) + ".");
        }
        int threads = kept.stream().mapToInt(SavedBar::threads).max().orElse(1);
        if (threads > 1) {
            losses.add(colouring.label() + ": each " + threads + " neighbouring threads are added up.");
        }
        return losses;
    }

    boolean isExact() {
        return losses().isEmpty();
    }

    private List<Interval> longest() {
        if (isExact() || colouring.showsAmounts()) {
            return List.of();
        }
        Long2IntMap ranks = index.ranksByTime(colouring.layers());
        return ranks.keySet()
                .longStream()
                .sorted()
                .filter(name -> ranks.get(name) < RANKED_NAMES)
                .boxed()
                .flatMap(name -> new Ranking(index, colouring.layers(), value -> value == name, rows::shows)
                        .longest(from, to, Search.MOST_RANKED).stream())
                .toList();
    }

    /** By column, with threads and begins as steps, so that it compresses. */
    Json.Fields json() {
        kept.sort(Comparator.comparingInt(SavedBar::thread).thenComparingLong(SavedBar::begin));
        List<Legend.Entry> used = kept.stream()
                .map(SavedBar::entry)
                .distinct()
                .sorted(Comparator.comparingLong(entry -> entry.key))
                .toList();
        Map<Legend.Entry, Integer> places = new HashMap<>();
        used.forEach(entry -> places.put(entry, places.size()));
        return Json.with("longestBin", longestBin)
                .with("exact", isExact())
                .with("longest", Picks.json(longest(), colouring))
                .with("amounts", colouring.showsAmounts())
                .with(
                        "entries",
                        used.stream().map(entry -> legend.lineOf(entry, 0).json()))
                .with("threadSteps", Json.steps(kept.size(), i -> kept.get(i).thread()))
                .with("beginSteps", Json.steps(kept.size(), i -> kept.get(i).begin()))
                .with("lengths", column(SavedBar::length))
                .with("unfilled", column(bar -> bar.length() - bar.filled()))
                .with("summedThreads", column(SavedBar::threads))
                .with("entryOf", column(bar -> places.get(bar.entry())));
    }

    private long[] column(ToLongFunction<SavedBar> field) {
        return kept.stream().mapToLong(field).toArray();
    }
}
