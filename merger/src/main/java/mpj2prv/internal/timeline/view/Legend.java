package mpj2prv.internal.timeline.view;

import com.google.gson.stream.JsonWriter;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;

/** The keys that a picture has met, with the time that each took. */
final class Legend {
    /** {@code number} counts entries in the order they were met. */
    static final class Entry {
        final int number;
        final long key;
        final int colour;
        final boolean hidden;
        double nanoseconds;

        Entry(int number, long key, int colour, boolean hidden) {
            this.number = number;
            this.key = key;
            this.colour = colour;
            this.hidden = hidden;
        }
    }

    private static final int SMALL_KEYS = 1024;

    private final Colouring colouring;
    private final LongSet hiddenKeys;
    private final Long2ObjectMap<Entry> entries = new Long2ObjectLinkedOpenHashMap<>();
    /** A short cut past the map. */
    private final Entry[] small = new Entry[SMALL_KEYS];

    Legend(Colouring colouring, LongSet hiddenKeys) {
        this.colouring = colouring;
        this.hiddenKeys = hiddenKeys;
    }

    Entry entry(long shade) {
        boolean isSmall = shade >= 0 && shade < SMALL_KEYS;
        if (isSmall && small[(int) shade] != null) {
            return small[(int) shade];
        }
        long key = colouring.key(shade);
        Entry entry = entries.get(key);
        if (entry == null) {
            entry = new Entry(entries.size(), key, colouring.colour(key), hiddenKeys.contains(key));
            entries.put(key, entry);
        }
        if (isSmall) {
            small[(int) shade] = entry;
        }
        return entry;
    }

    List<Entry> asMet() {
        return List.copyOf(entries.values());
    }

    /** Amounts rise; names go by their time. */
    List<Entry> listed() {
        Comparator<Entry> byKey = Comparator.comparingLong(entry -> entry.key);
        Comparator<Entry> byTime = Comparator.comparingDouble(entry -> -entry.nanoseconds);
        return entries.values().stream()
                .sorted(colouring.showsAmounts() ? byKey : byTime.thenComparing(byKey))
                .toList();
    }

    String name(Entry entry) {
        return colouring.name(entry.key);
    }

    /** Fills in an object that the caller has begun. */
    void describe(Entry entry, JsonWriter out) throws IOException {
        out.name("key").value(String.valueOf(entry.key));
        out.name("label").value(name(entry));
        out.name("colour").value(Palette.css(entry.colour));
    }
}
