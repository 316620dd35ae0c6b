package mpj2prv.internal.timeline.view;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import mpj2prv.internal.runtime.text.Json;
import mpj2prv.internal.timeline.index.Interval;
import mpj2prv.internal.timeline.index.Ranking;
import mpj2prv.internal.timeline.index.TraceIndex;

/** Finds the records whose label holds a text. */
record Search(Colouring colouring, Ranking ranking) {
    static final int MOST_RANKED = 20;

    /**
     * Looks in the colouring on screen if one of its labels holds the text, and else in the first other that has one.
     */
    static Optional<Search> of(TraceIndex index, IntPredicate threads, Colouring shown, String text) {
        String wanted = text.toLowerCase(Locale.ROOT);
        for (Colouring colouring : Stream.concat(Stream.of(shown), Colouring.all(index).stream())
                .filter(some -> !some.showsAmounts())
                .toList()) {
            LongSet values = LongOpenHashSet.toSet(index.ranksByTime(colouring.layers())
                    .keySet()
                    .longStream()
                    .filter(value ->
                            colouring.name(value).toLowerCase(Locale.ROOT).contains(wanted)));
            if (!values.isEmpty()) {
                return Optional.of(
                        new Search(colouring, new Ranking(index, colouring.layers(), values::contains, threads)));
            }
        }
        return Optional.empty();
    }

    String json(List<Interval> found) {
        return Json.compact(out -> {
            Picks.write(out.beginObject().name("colour").value(colouring.id()).name("bars"), found, colouring::labelOf);
            out.endObject();
        });
    }
}
