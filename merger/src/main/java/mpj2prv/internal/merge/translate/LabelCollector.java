package mpj2prv.internal.merge.translate;

import java.io.Serializable;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import mpj2prv.internal.formats.extrae.SymbolFile;
import mpj2prv.internal.runtime.diagnostics.Anomaly;
import mpj2prv.internal.runtime.diagnostics.Tally;
import mpj2prv.internal.runtime.threads.CpuMeter;
import mpj2prv.internal.trace.Reference;

/** The labels of event types and their values. Where they conflict, that of the lowest origin stands. Thread-safe. */
public final class LabelCollector implements Serializable {
    /** A thread's file has its row as its origin. Global files come before those, and the models' tables last. */
    public static final int GLOBAL_FILE = Integer.MIN_VALUE;

    public static final int BUILT_IN = Integer.MAX_VALUE;

    public record Text(String text, int origin) implements Serializable {}

    /** One event type. */
    public static final class Entry implements Serializable {
        private final SortedMap<Long, Text> values = new TreeMap<>();
        private Text title;
        private Reference holds = Reference.NONE;
        private int colour;

        public String title(int type) {
            return title == null ? "Type " + Integer.toUnsignedString(type) : title.text;
        }

        public SortedMap<Long, Text> values() {
            return values;
        }

        public Reference holds() {
            return holds;
        }

        public int colour() {
            return colour;
        }
    }

    private final SortedMap<Integer, Entry> entries = new TreeMap<>();

    static Reference referenceFor(SymbolFile.Holds holds) {
        return holds == SymbolFile.Holds.FUNCTIONS
                ? Reference.FUNCTION
                : holds == SymbolFile.Holds.LINES ? Reference.LINE : Reference.NONE;
    }

    public SortedMap<Integer, Entry> entries() {
        return entries;
    }

    void add(SymbolFile symbols, int origin, Tally tally) {
        CpuMeter.inTurn(this, () -> addTypes(symbols, origin, tally));
    }

    private void addTypes(SymbolFile symbols, int origin, Tally tally) {
        for (SymbolFile.TypeLabel type : symbols.types) {
            declare(type.type(), referenceFor(type.holds()));
            addTitle(type.type(), new Text(type.label(), origin), tally);
            for (Map.Entry<Long, String> value : type.values().entrySet()) {
                addValue(type.type(), value.getKey(), new Text(value.getValue(), origin), tally);
            }
        }
    }

    synchronized void declare(int type, Reference holds) {
        Entry entry = entry(type);
        if (entry.holds == Reference.NONE || holds == Reference.FUNCTION) {
            entry.holds = holds;
        }
    }

    public synchronized void addBuiltIn(int type, String title, int colour, Reference holds) {
        addTitle(type, new Text(title, BUILT_IN), new Tally());
        declare(type, holds);
        entry(type).colour = colour;
    }

    public synchronized void addBuiltInValue(int type, long value, String label) {
        entry(type).values.putIfAbsent(value, new Text(label, BUILT_IN));
    }

    private Entry entry(int type) {
        return entries.computeIfAbsent(type, unused -> new Entry());
    }

    private void addTitle(int type, Text title, Tally tally) {
        entry(type).title = choose(type, entry(type).title, title, tally);
    }

    private void addValue(int type, long value, Text label, Tally tally) {
        entry(type).values.put(value, choose(type, entry(type).values.get(value), label, tally));
    }

    private static Text choose(int type, Text known, Text offered, Tally tally) {
        if (known == null) {
            return offered;
        }
        if (!known.text.equals(offered.text) && Math.max(known.origin, offered.origin) != BUILT_IN) {
            tally.count(Anomaly.CONFLICTING_LABEL, "type " + Integer.toUnsignedString(type));
        }
        return offered.origin < known.origin ? offered : known;
    }

    /** Adds the labels that another rank has read. */
    public void addAll(LabelCollector other, Tally tally) {
        other.entries.forEach((type, entry) -> {
            declare(type, entry.holds);
            if (entry.title != null) {
                addTitle(type, entry.title, tally);
            }
            entry.values.forEach((value, label) -> addValue(type, value, label, tally));
        });
    }
}
