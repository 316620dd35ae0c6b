package mpj2prv.internal.verify;

import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2IntMap;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Supplier;
import mpj2prv.internal.trace.Labels;
import mpj2prv.internal.trace.Reference;
import mpj2prv.internal.trace.Roles;

/**
 * Whatever A's records use and A's {@code .pcf} labels must have the same label in B. The labels that differ are listed
 * first, so that the records only have to tick those that they use.
 */
final class LabelDiff {
    private final List<String> differences = new ArrayList<>();

    // Indexes of differences.
    private final Int2IntMap ofStates = new Int2IntOpenHashMap();
    private final Int2IntMap ofTypes = new Int2IntOpenHashMap();
    private final Int2ObjectMap<Long2IntMap> ofValues = new Int2ObjectOpenHashMap<>();

    LabelDiff(Labels a, Labels b, Roles roles) {
        for (int state : a.states().keySet()) {
            compare(
                            () -> "state " + state,
                            a.stateName(state),
                            Optional.ofNullable(b.states().get(state)))
                    .ifPresent(index -> ofStates.put(state, index));
        }
        for (int type : a.types().keySet()) {
            Labels.EventType inA = a.types().get(type);
            compare(() -> "type " + type, inA.label(), b.typeLabel(type)).ifPresent(index -> ofTypes.put(type, index));
            // Ids are compared by their labels with each event.
            if (roles.of(type).holds() == Reference.NONE) {
                compareValues(type, inA.values(), b);
            }
        }
    }

    private void compareValues(int type, Long2ObjectMap<String> inA, Labels b) {
        Long2IntMap indexes = new Long2IntOpenHashMap();
        for (long value : inA.keySet().longStream().sorted().toArray()) {
            compare(() -> "type " + type + ", value " + value, inA.get(value), b.valueLabel(type, value))
                    .ifPresent(index -> indexes.put(value, index));
        }
        if (!indexes.isEmpty()) {
            ofValues.put(type, indexes);
        }
    }

    private OptionalInt compare(Supplier<String> what, String inA, Optional<String> inB) {
        if (inB.equals(Optional.of(inA))) {
            return OptionalInt.empty();
        }
        differences.add(what.get() + ": \"" + inA + "\" in A, "
                + inB.map(label -> '"' + label + '"').orElse("no label") + " in B");
        return OptionalInt.of(differences.size() - 1);
    }

    void useState(int state, BitSet used) {
        if (!ofStates.isEmpty()) {
            tick(ofStates.getOrDefault(state, -1), used);
        }
    }

    void useEvent(int type, long value, BitSet used) {
        if (!differences.isEmpty()) {
            tick(ofTypes.getOrDefault(type, -1), used);
            Long2IntMap values = ofValues.get(type);
            tick(values == null ? -1 : values.getOrDefault(value, -1), used);
        }
    }

    private static void tick(int index, BitSet used) {
        if (index >= 0) {
            used.set(index);
        }
    }

    void report(BitSet used, FindingLog<Aspect> findings) {
        used.stream().forEach(index -> findings.add(Aspect.LABELS, () -> differences.get(index)));
    }
}
