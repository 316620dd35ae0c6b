package mpj2prv.internal.timeline.view;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import mpj2prv.internal.runtime.base.Json;
import mpj2prv.internal.timeline.index.Layer;
import mpj2prv.internal.timeline.index.TraceIndex;
import mpj2prv.internal.timeline.index.Window;
import mpj2prv.internal.trace.Labels;

/** The details behind a bar or a mark, from the records themselves. */
final class Picks {
    private static final int MOST_BARS = 64;

    /**
     * The pixel under the pointer. It shows the mix of {@code grain} nanoseconds on either side, or less.
     *
     * @param view the rows and the time that it stands for
     * @param colour as {@code 0xRRGGBB}
     */
    record Pixel(Viewport view, long grain, int colour) {}

    private Picks() {}

    /** Of the records behind a pixel, those whose colour is most like it: for each thread the one that fills most. */
    static String bars(TraceIndex index, RowMap rows, Pixel pixel, Colouring colouring, LongSet hiddenKeys) {
        Viewport view = pixel.view();
        if (view.firstRow() >= rows.count()) {
            throw new IllegalArgumentException("there are only " + rows.count() + " rows");
        }
        Strips strip = new Strips(rows, view.firstRow(), view.rows(), 1);
        Legend legend = new Legend(colouring, hiddenKeys);
        Function<Bar, Legend.Entry> entryOf = bar -> legend.entry(bar.layer().shade(bar.value()));
        ToIntFunction<Bar> unlikeness = bar -> Palette.distance(entryOf.apply(bar).colour, pixel.colour());
        Comparator<Bar> order = Comparator.comparingInt(unlikeness)
                .thenComparingLong(bar -> Math.max(view.from(), bar.begin()) - Math.min(view.to(), bar.end()))
                .thenComparingInt(Bar::thread);
        long from = view.from() - pixel.grain();
        long to = view.to() + pixel.grain();
        Map<Integer, Bar> best = new HashMap<>();
        for (Layer layer : colouring.layers()) {
            index.scan(layer, strip.window(from, to), (records, row) -> {
                Bar bar = Bar.of(layer, records, row);
                if (strip.shows(bar.thread())
                        && Math.min(to, bar.end()) > Math.max(from, bar.begin())
                        && !layer.isBlank(bar.value())
                        && !entryOf.apply(bar).hidden) {
                    best.merge(bar.thread(), bar, BinaryOperator.minBy(order));
                }
                return true;
            });
        }
        List<Bar> bars = best.values().stream()
                .filter(bar -> pixel.colour() != Palette.WHITE || unlikeness.applyAsInt(bar) == 0)
                .sorted(order)
                .toList();
        List<Bar> alike = bars.stream()
                .filter(bar -> unlikeness.applyAsInt(bar) == unlikeness.applyAsInt(bars.get(0)))
                .limit(MOST_BARS)
                .toList();
        return Json.compact(out -> Bar.write(out, alike, index.definitions().labels()));
    }

    /** A thread's events of one time, as pairs of type and value. */
    static String events(TraceIndex index, int thread, long time) {
        if (thread < 0 || thread >= index.shape().threads()) {
            throw new IllegalArgumentException("there are only " + index.shape().threads() + " threads");
        }
        return Json.compact(out -> {
            out.beginArray();
            for (Layer layer : index.events()) {
                LongList values = new LongArrayList();
                index.scan(layer, new Window(time, time, thread, thread), (events, row) -> {
                    if (layer.eventTime(events, row) == time) {
                        values.add(events.eventValue(row));
                    }
                    return true;
                });
                for (long value : values) {
                    out.beginArray().value(String.valueOf(layer.id()));
                    out.value(valueText(index.definitions().labels(), layer, value))
                            .endArray();
                }
            }
            out.endArray();
        });
    }

    /** The label, if there is one, and the number. */
    static String valueText(Labels labels, Layer layer, long value) {
        String name = Colouring.valueName(labels, layer, value);
        String number = Long.toUnsignedString(value);
        return name.equals(number) ? name : name + " (" + number + ")";
    }
}
