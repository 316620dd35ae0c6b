package mpj2prv.internal.timeline.page;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import mpj2prv.internal.runtime.text.Json;
import mpj2prv.internal.timeline.draw.Colouring;
import mpj2prv.internal.timeline.index.Interval;
import mpj2prv.internal.timeline.index.Ranking;
import mpj2prv.internal.timeline.index.TraceIndex;
import org.apache.commons.lang3.Strings;

/** Finds the records whose label holds a text. */
public record Search(Colouring colouring, Ranking ranking) {
    public static final int MOST_RANKED = 20;

    /** Looks in the colouring on screen if one of its labels holds the text, and else in the first other that has one. Labels that are the text itself leave the others out. */
    public static Optional<Search> of(TraceIndex index, IntPredicate threads, Colouring shown, String text) {
        for (Colouring colouring : Stream.concat(Stream.of(shown), Colouring.all(index).stream())
                .filter(some -> !some.showsAmounts())
                .toList()) {
            Map<Boolean, List<Long>> byExactness = colouring
                    .index()
                    .ranksByTime(colouring.layers())
                    .keySet()
                    .longStream()
                    .filter(value -> Strings.CI.contains(colouring.name(value), text))
                    .boxed()
                    .collect(Collectors.partitioningBy(
                            value -> colouring.name(value).equalsIgnoreCase(text)));
            LongSet values =
                    new LongOpenHashSet(byExactness.get(!byExactness.get(true).isEmpty()));
            if (!values.isEmpty()) {
                return Optional.of(new Search(
                        colouring, new Ranking(colouring.index(), colouring.layers(), values::contains, threads)));
            }
        }
        return Optional.empty();
    }

    public Json.Fields json(List<Interval> found) {
        return Json.with("colour", colouring.id()).with("bars", Picks.json(found, colouring));
    }
}
