package mpj2prv.internal.timeline.view;

import com.google.gson.stream.JsonWriter;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import mpj2prv.internal.runtime.base.Json;
import mpj2prv.internal.runtime.base.Units;
import mpj2prv.internal.timeline.index.Cover;
import mpj2prv.internal.timeline.index.IntervalTable;
import mpj2prv.internal.timeline.index.Layer;
import mpj2prv.internal.timeline.index.TraceIndex;

/** One colouring's bars for a saved page, as fine as a number of pieces allows. */
final class SavedBars implements Cover.Canvas {
    private record Chosen(RowMap rows) implements Cover.Audience {
        @Override
        public boolean showsAny(int first, int count) {
            return IntStream.range(first, first + count).anyMatch(rows::shows);
        }

        @Override
        public boolean joins(int first, int count) {
            return false;
        }
    }

    private final Colouring colouring;
    private final RowMap rows;
    private final long from;
    private final long to;
    private final Legend legend;
    private final List<SavedBar> kept = new ArrayList<>();
    private long longestBin;

    SavedBars(TraceIndex index, Colouring colouring, RowMap rows, long from, long to, int most) {
        this.colouring = colouring;
        this.rows = rows;
        this.from = from;
        this.to = to;
        legend = new Legend(colouring, LongSet.of());
        Cover cover = new Cover(index, colouring.layers(), from, to, new Chosen(rows), 1, most);
        longestBin = cover.longestBin();
        if (cover.pieces() <= most) {
            cover.drawOn(this);
        } else {
            Grid grid = new Grid(rows, legend, from, to, most);
            new Cover(index, colouring.layers(), from, to, new Chosen(rows), grid.bin(), Long.MAX_VALUE).drawOn(grid);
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

    /** By column, with threads and begins as steps, so that it compresses. */
    void write(JsonWriter out) throws IOException {
        List<SavedBar> pieces = kept.stream()
                .sorted(Comparator.comparingInt(SavedBar::thread).thenComparingLong(SavedBar::begin))
                .toList();
        Set<Legend.Entry> used = pieces.stream().map(SavedBar::entry).collect(Collectors.toSet());
        Map<Legend.Entry, Integer> places = new HashMap<>();
        out.beginObject().name("longestBin").value(longestBin).name("exact").value(losses().isEmpty());
        out.name("amounts").value(colouring.showsAmounts()).name("entries").beginArray();
        for (Legend.Entry entry : legend.asMet().stream()
                .filter(used::contains)
                .sorted(Comparator.comparingLong(entry -> entry.key))
                .toList()) {
            places.put(entry, places.size());
            legend.describe(entry, out.beginObject());
            out.endObject();
        }
        out.endArray();
        Json.steps(out.name("threadSteps"), pieces.size(), i -> pieces.get(i).thread());
        Json.steps(out.name("beginSteps"), pieces.size(), i -> pieces.get(i).begin());
        Json.numbers(out.name("lengths"), pieces.size(), i -> pieces.get(i).length());
        Json.numbers(
                out.name("unfilled"),
                pieces.size(),
                i -> pieces.get(i).length() - pieces.get(i).filled());
        Json.numbers(
                out.name("summedThreads"), pieces.size(), i -> pieces.get(i).threads());
        Json.numbers(
                out.name("entryOf"),
                pieces.size(),
                i -> places.get(pieces.get(i).entry()));
        out.endObject();
    }
}
