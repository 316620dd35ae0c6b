package mpj2prv.internal.analysis.report;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Gives the sites of two runs common names, although lines have moved between the builds. Names that differ only in their lines
 * or addresses form a family, whose members are matched by their order. If the runs have different numbers of them, it cannot be
 * told which is new, so the family becomes one row, with {@code *} for the line.
 */
final class SiteMatching {
    private static final Pattern POSITION =
            Pattern.compile("(?<=[^:]:)\\d{1,9}(?=[,)]|$)|(?<=0x)\\p{XDigit}{1,15}|(?<=\\()\\d{1,9}(?= \\()");

    private SiteMatching() {}

    /** The common name of each name of A, and then of B. Matched sites bear the name that they have in B. */
    static List<Map<String, String>> commonNames(Set<String> ofA, Set<String> ofB) {
        Map<String, List<String>> familiesOfA = families(ofA);
        Map<String, List<String>> familiesOfB = families(ofB);
        Map<String, String> forA = new HashMap<>();
        Map<String, String> forB = new HashMap<>();
        familiesOfA.forEach((family, a) -> {
            List<String> b = familiesOfB.getOrDefault(family, List.of());
            if (a.size() == b.size()) {
                IntStream.range(0, a.size()).forEach(i -> forA.put(a.get(i), b.get(i)));
            } else if (!b.isEmpty()) {
                a.forEach(name -> forA.put(name, family));
                b.forEach(name -> forB.put(name, family));
            }
        });
        return List.of(forA, forB);
    }

    private static Map<String, List<String>> families(Set<String> names) {
        return names.stream()
                .sorted(Comparator.comparing(SiteMatching::positions, Arrays::compare))
                .collect(Collectors.groupingBy(name -> POSITION.matcher(name).replaceAll("*")));
    }

    /** Decimal numbers keep their order when they are read as hexadecimal. */
    private static long[] positions(String name) {
        return POSITION.matcher(name)
                .results()
                .mapToLong(found -> Long.parseLong(found.group(), 16))
                .toArray();
    }
}
