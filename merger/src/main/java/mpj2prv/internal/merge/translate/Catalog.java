package mpj2prv.internal.merge.translate;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import mpj2prv.internal.trace.CallKind;
import mpj2prv.internal.trace.Roles;

/** The tables of all models, joined. */
public final class Catalog {
    /** Written beside each address under {@code -emit-library-events}. */
    public static final int LIBRARY_TYPE = 40_000_039;

    private final List<Model> models;
    private final List<EventEntry> rows = new ArrayList<>();
    private final Int2ObjectOpenHashMap<List<EventEntry>> rowsByInput = new Int2ObjectOpenHashMap<>(1024);
    private final Int2ObjectOpenHashMap<EventType> types = new Int2ObjectOpenHashMap<>(1024);
    private final IntArrayList typeNumbers = new IntArrayList();
    private final Roles roles = new Roles();
    private final Map<Integer, EntryIndex> indexes = new HashMap<>();

    public Catalog(List<Model> models) {
        this.models = models;
        for (Model model : models) {
            for (EventEntry row : model.rows()) {
                add(row);
            }
            for (EventType type : model.types()) {
                if (types.put(type.number(), type) != null) {
                    throw new IllegalArgumentException("type " + type.number() + " is declared twice");
                }
                typeNumbers.add(type.number());
                roles.declare(type.number(), type.meaning());
                type.kinds.forEach((value, kind) -> roles.declare(type.number(), value, kind));
                if (type.trait != null) {
                    roles.declare(type.number(), type.trait);
                }
            }
            for (Roles.Range range : model.ranges) {
                roles.declare(range);
            }
        }
    }

    private void add(EventEntry row) {
        row.index = rows.size();
        rows.add(row);
        if (row.kind != CallKind.PLAIN) {
            roles.declare(row.type(), row.code(), row.kind);
        }
        for (int input = row.input; input <= row.lastInput; input++) {
            if (!rowsByInput.containsKey(input)) {
                rowsByInput.put(input, new ArrayList<>(1));
            }
            rowsByInput.get(input).add(row);
        }
    }

    public Roles roles() {
        return roles;
    }

    public List<Model> models() {
        return models;
    }

    public List<EventEntry> rows() {
        return rows;
    }

    /** All that the record type has ever meant. */
    public List<EventEntry> rowsFor(int input) {
        return rowsByInput.getOrDefault(input, List.of());
    }

    /** Null for a type that no model declares. */
    public EventType type(int number) {
        return types.get(number);
    }

    public IntList typeNumbers() {
        return typeNumbers;
    }

    synchronized EntryIndex indexFor(int releases) {
        if (!indexes.containsKey(releases)) {
            indexes.put(releases, new EntryIndex(this, rowsByInput.keySet().toIntArray(), releases));
        }
        return indexes.get(releases);
    }
}
