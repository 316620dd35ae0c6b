package mpj2prv.internal.verify;

import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Optional;
import mpj2prv.internal.trace.Labels;
import mpj2prv.internal.trace.Reference;
import mpj2prv.internal.trace.Roles;

/** Whatever A's records use and A's {@code .pcf} labels must have the same label in B. */
final class LabelDiff {
    private final Roles roles;
    private final Labels a;
    private final Labels b;
    private final FindingLog<Aspect> findings;

    // Labels are struck off as they are compared, so each is compared once and memory follows the .pcf.
    private final IntSet pendingStates;
    private final IntSet pendingTypes;
    private final Int2ObjectMap<LongSet> pendingValues = new Int2ObjectOpenHashMap<>();

    LabelDiff(Labels a, Labels b, Roles roles, FindingLog<Aspect> findings) {
        this.roles = roles;
        this.a = a;
        this.b = b;
        this.findings = findings;
        pendingStates = new IntOpenHashSet(a.states().keySet());
        pendingTypes = new IntOpenHashSet(a.types().keySet());
    }

    void useState(int state) {
        if (pendingStates.remove(state)) {
            compare(
                    "state " + state,
                    a.stateName(state),
                    Optional.ofNullable(b.states().get(state)));
        }
    }

    void useEvent(int type, long value) {
        if (pendingTypes.remove(type)) {
            compare("type " + type, a.typeLabel(type).orElseThrow(), b.typeLabel(type));
            // Ids are compared by their labels with each event.
            if (roles.of(type).holds() == Reference.NONE) {
                pendingValues.put(
                        type, new LongOpenHashSet(a.types().get(type).values().keySet()));
            }
        }
        LongSet values = pendingValues.get(type);
        if (values != null && values.remove(value)) {
            compare(
                    "type " + type + ", value " + value,
                    a.valueLabel(type, value).orElseThrow(),
                    b.valueLabel(type, value));
        }
    }

    private void compare(String what, String inA, Optional<String> inB) {
        if (!inB.equals(Optional.of(inA))) {
            findings.add(
                    Aspect.LABELS,
                    () -> what + ": \"" + inA + "\" in A, "
                            + inB.map(label -> '"' + label + '"').orElse("no label") + " in B");
        }
    }
}
