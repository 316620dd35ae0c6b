package mpj2prv.internal.merge.unify;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import mpj2prv.internal.merge.symbols.MemoryObject;
import mpj2prv.internal.merge.symbols.Modules;
import mpj2prv.internal.merge.symbols.Place;
import mpj2prv.internal.merge.symbols.Site;

/** The ids and labels of functions, lines, libraries and memory objects, in the order of their names. */
final class SourceTables {
    /** Things of equal label share an id. */
    static final class Table<T> {
        final Map<T, Integer> ids = new HashMap<>();
        final Map<Long, String> labels = new TreeMap<>();

        /** The last of the {@code reserved} labels, which take the ids from 0, is that of unknown things. */
        Table(String... reserved) {
            for (String label : reserved) {
                labels.put((long) labels.size(), label);
            }
        }

        /** Unknown things come first, then the known in order. */
        void add(T thing, boolean startsNewId, String label) {
            if (startsNewId) {
                labels.put((long) labels.size(), label);
            }
            ids.put(thing, labels.size() - 1);
        }

        /** An empty name is unknown. */
        void addByName(Map<T, String> names) {
            List<Map.Entry<T, String>> sorted = new ArrayList<>(names.entrySet());
            sorted.sort(Map.Entry.comparingByValue());
            String previous = "";
            for (Map.Entry<T, String> named : sorted) {
                add(named.getKey(), !named.getValue().equals(previous), named.getValue());
                previous = named.getValue();
            }
        }
    }

    /** Sites on one source line are one. Those without a line come last, and are one only at one position. */
    private record Line(Place place, Site site) implements Comparable<Line> {
        @Override
        public int compareTo(Line other) {
            if (!place.hasLine() || !other.place.hasLine()) {
                int order = Boolean.compare(other.place.hasLine(), place.hasLine());
                return order != 0 ? order : site.comparePositions(other.site);
            }
            int order = place.file().compareTo(other.place.file());
            return order != 0 ? order : Integer.compare(place.line(), other.place.line());
        }

        String label() {
            String module = site.module().isEmpty() ? Place.UNKNOWN_NAME : site.module();
            if (place.hasLine()) {
                String position = place.file() + ":" + place.line();
                return Modules.baseName(position) + " [" + position + ", " + module + "]";
            }
            String function = place.hasFunction() ? " in " + shortName(place.function()) : "";
            return site.position() + function + " [??:0, " + module + "]";
        }
    }

    final Table<Site> functions = new Table<>("End", Place.UNKNOWN_NAME);
    final Table<Site> lines = new Table<>("End", "??:0 [??:0, ??]");
    final Table<Site> libraries = new Table<>("Unknown");
    final Table<MemoryObject> objects = new Table<>("End", Place.UNKNOWN_NAME);

    private final Map<Site, Place> places = new HashMap<>();

    SourceTables(
            List<Site> sortedSites, List<Place> theirPlaces, List<MemoryObject> allObjects, boolean objectsByLine) {
        Map<Site, String> functionNames = new HashMap<>();
        Map<Site, String> modules = new HashMap<>();
        List<Line> allLines = new ArrayList<>();
        for (int i = 0; i < sortedSites.size(); i++) {
            Site site = sortedSites.get(i);
            Place place = theirPlaces.get(i);
            places.put(site, place);
            functionNames.put(site, place.hasFunction() ? functionLabel(place.function()) : "");
            modules.put(site, site.module());
            allLines.add(new Line(place, site));
        }
        functions.addByName(functionNames);
        libraries.addByName(modules);
        addLines(allLines);
        Map<MemoryObject, String> objectNames = new HashMap<>();
        for (MemoryObject object : allObjects) {
            objectNames.put(
                    object,
                    object.callers().isEmpty() ? object.variable() : stackLabel(object.callers(), objectsByLine));
        }
        objects.addByName(objectNames);
    }

    /** Template arguments and parameters would hide the name in Paraver's narrow legends. */
    private static String functionLabel(String name) {
        return shortName(name).equals(name) ? name : (shortName(name) + " [" + name + "]").strip();
    }

    private static String shortName(String name) {
        int cut = name.contains("<") ? name.indexOf('<') : name.indexOf('(');
        return cut < 0 ? name : name.substring(0, cut);
    }

    private void addLines(List<Line> all) {
        Collections.sort(all);
        for (int i = 0; i < all.size(); i++) {
            Line line = all.get(i);
            lines.add(line.site, i == 0 || line.compareTo(all.get(i - 1)) != 0, line.label());
        }
    }

    private String stackLabel(List<Site> callers, boolean wantsLines) {
        boolean byLine = wantsLines
                && callers.stream().anyMatch(caller -> places.get(caller).hasLine());
        int first = 0;
        int end = callers.size();
        while (byLine && first < end && !places.get(callers.get(first)).hasLine()) {
            first++;
        }
        while (byLine && first < end && !places.get(callers.get(end - 1)).hasLine()) {
            end--;
        }
        StringJoiner label = new StringJoiner(" > ");
        for (Site caller : callers.subList(first, end)) {
            Place place = places.get(caller);
            // The site is the byte before the return address, which is what other tools show.
            label.add(
                    byLine
                            ? place.file() + ":" + place.line()
                            : caller.module() + "+" + Long.toHexString(caller.offset() + 1));
        }
        return label.toString();
    }
}
