package mpj2prv.internal.timeline.view;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.function.Predicate;
import java.util.stream.Stream;
import mpj2prv.internal.runtime.base.Json;
import mpj2prv.internal.timeline.index.Layer;
import mpj2prv.internal.timeline.index.TraceIndex;
import mpj2prv.internal.timeline.index.Window;

/** Finds the records whose label holds a text: the next, the one before, or the longest. */
final class Search {
    private static final int MOST_RANKED = 20;
    /** A step looks this near first, and twice as far each time that it finds nothing. */
    private static final long FIRST_REACH = 1_000_000;

    private static final Comparator<Bar> IN_TIME =
            Comparator.comparingLong(Bar::begin).thenComparingInt(Bar::thread);

    private final TraceIndex index;
    private final RowMap rows;
    private final Colouring colouring;
    private final LongSet values;

    private Search(TraceIndex index, RowMap rows, Colouring colouring, String text) {
        this.index = index;
        this.rows = rows;
        this.colouring = colouring;
        String wanted = text.toLowerCase(Locale.ROOT);
        values = LongOpenHashSet.toSet(index.ranksByTime(colouring.layers())
                .keySet()
                .longStream()
                .filter(value -> colouring.name(value).toLowerCase(Locale.ROOT).contains(wanted)));
    }

    /** Looks in the colouring on screen if one of its labels holds the text, and else in the first other that has one. */
    static Optional<Search> of(TraceIndex index, RowMap rows, Colouring shown, String text) {
        return Stream.concat(Stream.of(shown), Colouring.all(index).stream())
                .filter(colouring -> !colouring.showsAmounts())
                .map(colouring -> new Search(index, rows, colouring, text))
                .filter(search -> !search.values.isEmpty())
                .findFirst();
    }

    /** Of those that share some time with the range. */
    List<Bar> longest(long from, long to) {
        Comparator<Bar> order = Comparator.comparingLong(Bar::length).reversed().thenComparing(IN_TIME);
        return best(from, to, bar -> bar.begin() < to && bar.end() > from, order, MOST_RANKED);
    }

    /** The nearest after, or before, a record that begins at that time on that thread. */
    List<Bar> step(long time, int thread, boolean forwards) {
        Bar start = new Bar(thread, time, time, index.states(), 0);
        Comparator<Bar> order = forwards ? IN_TIME : IN_TIME.reversed();
        long near = time;
        for (long reach = FIRST_REACH; near >= 0 && near <= index.endTime(); reach *= 2) {
            long from = forwards ? near : near - reach;
            long to = from + reach;
            List<Bar> found = best(from, to, bar -> bar.begin() >= from && order.compare(bar, start) > 0, order, 1);
            if (!found.isEmpty()) {
                return found;
            }
            near = forwards ? to : from;
        }
        return List.of();
    }

    private List<Bar> best(long from, long to, Predicate<Bar> wanted, Comparator<Bar> order, int most) {
        PriorityQueue<Bar> kept = new PriorityQueue<>(order.reversed());
        for (Layer layer : colouring.layers()) {
            index.scan(layer, new Window(from, to, 0, rows.threads() - 1), (records, row) -> {
                if (values.contains(records.value(row)) && rows.shows(records.thread(row))) {
                    Bar bar = Bar.of(layer, records, row);
                    if (bar.length() > 0
                            && wanted.test(bar)
                            && (kept.size() < most || order.compare(bar, kept.peek()) < 0)) {
                        kept.add(bar);
                    }
                    if (kept.size() > most) {
                        kept.poll();
                    }
                }
                return true;
            });
        }
        return kept.stream().sorted(order).toList();
    }

    String json(List<Bar> found) {
        return Json.compact(out -> {
            out.beginObject().name("colour").value(colouring.id()).name("bars");
            Bar.write(out, found, index.definitions().labels());
            out.endObject();
        });
    }
}
