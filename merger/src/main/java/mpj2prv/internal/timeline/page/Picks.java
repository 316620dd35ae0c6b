package mpj2prv.internal.timeline.page;

import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import mpj2prv.internal.runtime.text.Json;
import mpj2prv.internal.timeline.draw.Arrow;
import mpj2prv.internal.timeline.draw.Causes;
import mpj2prv.internal.timeline.draw.Colouring;
import mpj2prv.internal.timeline.draw.Legend;
import mpj2prv.internal.timeline.draw.Palette;
import mpj2prv.internal.timeline.draw.RowMap;
import mpj2prv.internal.timeline.draw.Scale;
import mpj2prv.internal.timeline.draw.Strips;
import mpj2prv.internal.timeline.draw.Viewport;
import mpj2prv.internal.timeline.index.Interval;
import mpj2prv.internal.timeline.index.Layer;
import mpj2prv.internal.timeline.index.TraceIndex;
import mpj2prv.internal.timeline.index.Window;
import mpj2prv.internal.trace.Definitions;
import mpj2prv.internal.trace.Labels;
import mpj2prv.internal.trace.Role;

/** The details behind a bar or a mark, from the records themselves. */
public final class Picks {
    private static final int MOST_BARS = 64;
    private static final int MOST_ARROWS = 1000;

    /**
     * The pixel under the pointer. It shows the mix of {@code grain} nanoseconds on either side, or less.
     *
     * @param view the rows and the time that it stands for
     * @param colour as {@code 0xRRGGBB}
     * @param scale that of its picture
     */
    public record Pixel(Viewport view, long grain, int colour, Scale scale) {}

    private Picks() {}

    /** Of the records behind a pixel, those whose colour is most like it: for each thread the one that fills most. */
    public static List<Json.Fields> bars(RowMap rows, Pixel pixel, Colouring colouring, LongSet hiddenKeys) {
        Viewport view = pixel.view();
        if (view.firstRow() >= rows.count()) {
            throw new IllegalArgumentException("there are only " + rows.count() + " rows");
        }
        Strips strip = new Strips(rows, view.firstRow(), view.rows(), 1);
        Legend legend = new Legend(colouring, pixel.scale(), hiddenKeys);
        Function<Interval, Legend.Entry> entryOf = bar -> legend.entry(colouring.shadeOf(bar));
        ToIntFunction<Interval> unlikeness = bar -> Palette.distance(entryOf.apply(bar).colour, pixel.colour());
        Comparator<Interval> order = Comparator.comparingInt(unlikeness)
                .thenComparingLong(bar -> Math.max(view.from(), bar.begin()) - Math.min(view.to(), bar.end()))
                .thenComparingInt(Interval::thread);
        long from = view.from() - pixel.grain();
        long to = view.to() + pixel.grain();
        Map<Integer, Interval> best = new HashMap<>();
        for (Layer layer : colouring.layers()) {
            colouring.index().scan(layer, strip.window(from, to), (records, row) -> {
                Interval bar = Interval.of(layer, records, row);
                if (strip.shows(bar.thread())
                        && Math.min(to, bar.end()) > Math.max(from, bar.begin())
                        && !layer.isBlank(bar.value())
                        && !entryOf.apply(bar).hidden) {
                    best.merge(bar.thread(), bar, BinaryOperator.minBy(order));
                }
                return true;
            });
        }
        List<Interval> bars = best.values().stream()
                .filter(bar -> pixel.colour() != Palette.WHITE || unlikeness.applyAsInt(bar) == 0)
                .sorted(order)
                .toList();
        List<Interval> alike = bars.stream()
                .filter(bar -> unlikeness.applyAsInt(bar) == unlikeness.applyAsInt(bars.get(0)))
                .limit(MOST_BARS)
                .toList();
        return json(alike, colouring);
    }

    static List<Json.Fields> json(List<Interval> records, Colouring colouring) {
        return records.stream()
                .map(record -> Json.with("thread", record.thread())
                        .with("begin", record.begin())
                        .with("end", record.end())
                        .with("label", colouring.labelOf(record)))
                .toList();
    }

    /** The messages that leave a thread or arrive at it within a window, and its waits there. */
    public static Json.Fields links(TraceIndex index, Optional<Causes> causes, Window window) {
        int thread = checked(index, window.firstThread());
        List<Arrow> arrows = new ArrayList<>();
        index.scan(index.messages(), window, (messages, row) -> {
            Arrow arrow = Arrow.of(messages, row);
            if ((arrow.sender() == thread && arrow.logicalSend() >= window.from() && arrow.logicalSend() < window.to())
                    || (arrow.receiver() == thread
                            && arrow.physicalReceive() > window.from()
                            && arrow.physicalReceive() <= window.to())) {
                arrows.add(arrow);
            }
            return arrows.size() < MOST_ARROWS;
        });
        List<Causes.Waited> waits =
                causes.map(known -> known.waits(window, any -> true, MOST_BARS)).orElse(List.of());
        return Json.with("arrows", arrows.stream().map(Arrow::json))
                .with("waits", waits.stream().map(Causes.Waited::json));
    }

    private static int checked(TraceIndex index, int thread) {
        if (thread < 0 || thread >= index.shape().threads()) {
            throw new IllegalArgumentException("there are only " + index.shape().threads() + " threads");
        }
        return thread;
    }

    /** A thread's events of one time, as pairs of type and value. */
    public static List<List<String>> events(TraceIndex index, int thread, long time) {
        checked(index, thread);
        List<List<String>> pairs = new ArrayList<>();
        for (Layer layer : index.events()) {
            index.scan(layer, new Window(time, time, thread, thread), (events, row) -> {
                if (layer.eventTime(events, row) == time) {
                    pairs.add(List.of(
                            String.valueOf(layer.id()), valueText(index.definitions(), layer, events.eventValue(row))));
                }
                return true;
            });
        }
        return pairs;
    }

    /** The label, if there is one, and the number, unless that is only the id of some code. */
    static String valueText(Definitions definitions, Layer layer, long value) {
        String name = Colouring.valueName(definitions, layer, value);
        String number = Long.toUnsignedString(value);
        if (definitions.roles().of((int) layer.id()).role() == Role.CALLER) {
            return Labels.brief(name);
        }
        return name.equals(number) ? name : name + " (" + number + ")";
    }
}
