package mpj2prv.internal.timeline.draw;

import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import mpj2prv.internal.runtime.text.Json;

/** The keys that a picture has met, with the time that each took. Pages and figures show its lines as they are. */
public final class Legend {
    /** Less white than this is rounding. */
    public static final double LEAST_BLANK_SHARE = 0.0005;

    /** {@code number} counts entries in the order they were met. */
    public static final class Entry {
        public final int number;
        public final long key;
        public final int colour;
        public final boolean hidden;
        double nanoseconds;
        private long leastShade;
        private long mostShade;

        private Entry(int number, long key, int colour, boolean hidden, long shade) {
            this.number = number;
            this.key = key;
            this.colour = colour;
            this.hidden = hidden;
            leastShade = shade;
            mostShade = shade;
        }
    }

    /** {@code key} is empty where the line stands for no single entry. */
    public record Line(String key, String label, int colour, double share) {
        public Json.Fields json() {
            return Json.with("key", key)
                    .with("label", label)
                    .with("colour", Palette.css(colour))
                    .with("ink", Palette.css(Palette.inkOn(colour)))
                    .with("share", share);
        }
    }

    private static final int SMALL_SHADES = 1024;

    final Scale scale;
    private final Colouring colouring;
    private final LongSet hiddenKeys;
    private final Long2ObjectMap<Entry> entries = new Long2ObjectLinkedOpenHashMap<>();
    /** A short cut past the map. */
    private final Entry[] small = new Entry[SMALL_SHADES];

    public Legend(Colouring colouring, Scale scale, LongSet hiddenKeys) {
        this.colouring = colouring;
        this.scale = scale;
        this.hiddenKeys = hiddenKeys;
    }

    public Entry entry(long shade) {
        boolean isSmall = shade >= 0 && shade < SMALL_SHADES;
        if (isSmall && small[(int) shade] != null) {
            return small[(int) shade];
        }
        long key = scale.key(shade);
        Entry entry = entries.get(key);
        if (entry == null) {
            entry = new Entry(entries.size(), key, colouring.colour(key), hiddenKeys.contains(key), shade);
            entries.put(key, entry);
        }
        entry.leastShade = Math.min(entry.leastShade, shade);
        entry.mostShade = Math.max(entry.mostShade, shade);
        if (isSmall) {
            small[(int) shade] = entry;
        }
        return entry;
    }

    public List<Entry> asMet() {
        return List.copyOf(entries.values());
    }

    public String name(Entry entry) {
        String least = colouring.name(entry.leastShade);
        String most = colouring.name(entry.mostShade);
        return least.equals(most) ? least : least + " to " + most;
    }

    public Line lineOf(Entry entry, double share) {
        return new Line(String.valueOf(entry.key), name(entry), entry.colour, share);
    }

    /** Their shares of {@code wholeTime} add up to 1. The white comes first; then amounts rise, and names go by their time. */
    List<Line> lines(double wholeTime, int most) {
        Comparator<Entry> byKey = Comparator.comparingLong(entry -> entry.key);
        Comparator<Entry> byTime = Comparator.comparingDouble(entry -> -entry.nanoseconds);
        List<Entry> listed = entries.values().stream()
                .sorted(colouring.showsAmounts() ? byKey : byTime.thenComparing(byKey))
                .toList();
        List<Line> lines = new ArrayList<>();
        double blank = 1 - timeOf(listed) / wholeTime;
        if (blank >= LEAST_BLANK_SHARE) {
            lines.add(new Line("", colouring.blankName(), Palette.WHITE, blank));
        }
        listed.stream().limit(most).forEach(entry -> lines.add(lineOf(entry, entry.nanoseconds / wholeTime)));
        if (listed.size() > most) {
            List<Entry> others = listed.subList(most, listed.size());
            lines.add(new Line("", others.size() + " others", Palette.GREY, timeOf(others) / wholeTime));
        }
        return lines;
    }

    private static double timeOf(List<Entry> some) {
        return some.stream().mapToDouble(entry -> entry.nanoseconds).sum();
    }
}
