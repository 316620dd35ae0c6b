package mpj2prv.internal.timeline.view;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import mpi.MPI;
import mpj2prv.internal.runtime.base.Units;
import mpj2prv.internal.timeline.index.Layer;
import mpj2prv.internal.timeline.index.TraceIndex;
import mpj2prv.internal.trace.Labels;
import mpj2prv.internal.trace.Role;
import mpj2prv.internal.trace.Roles;
import org.apache.commons.lang3.StringUtils;

/** What the bars show. Each bar has a key, which is its value, or for amounts its step on a logarithmic scale. */
final class Colouring {
    static final String STATE = "state";
    private static final String MPI = "mpi";
    private static final String FUNCTION = "function";

    private static final int STEPS = 24;
    private static final int LONGEST_LABEL = 400;

    private final String id;
    private final String label;
    private final List<Layer> layers;
    private final Labels labels;
    private long[] labelledValues;

    private Colouring(String id, String label, List<Layer> layers, Labels labels) {
        this.id = id;
        this.label = label;
        this.layers = layers;
        this.labels = labels;
    }

    /** States, MPI calls and functions if the trace has them, then each event type. */
    static List<Colouring> all(TraceIndex index) {
        Labels labels = index.definitions().labels();
        List<Colouring> all = new ArrayList<>(List.of(new Colouring(STATE, "State", List.of(index.states()), labels)));
        Roles roles = index.definitions().roles();
        List<Layer> calls = layersOf(index, roles.typesOf(Role.MPI_CALL))
                .filter(layer -> !layer.numeric())
                .toList();
        if (!calls.isEmpty()) {
            all.add(new Colouring(MPI, "MPI call", calls, labels));
        }
        // The tables begin with the user's own functions, so those come before a runtime's.
        layersOf(index, roles.typesOf(Role.FUNCTION))
                .findFirst()
                .ifPresent(layer -> all.add(new Colouring(FUNCTION, "Function", List.of(layer), labels)));
        for (Layer layer : index.events()) {
            all.add(new Colouring(String.valueOf(layer.id()), typeName(labels, layer), List.of(layer), labels));
        }
        return all;
    }

    private static Stream<Layer> layersOf(TraceIndex index, int[] types) {
        return Arrays.stream(types).mapToObj(index::layer).flatMap(Optional::stream);
    }

    static Colouring named(TraceIndex index, String id) {
        List<Colouring> all = all(index);
        for (Colouring colouring : all) {
            if (colouring.id.equals(id)) {
                return colouring;
            }
        }
        List<String> words = all.stream()
                .filter(colouring -> !colouring.isOneType())
                .map(Colouring::id)
                .toList();
        throw new IllegalArgumentException(
                "expected " + String.join(", ", words) + ", or an event type that occurs in the trace");
    }

    static String typeName(Labels labels, Layer layer) {
        return shorten(labels.typeLabel((int) layer.id()).orElse("Type " + layer.id()));
    }

    /** Of a state or an event's value. */
    static String valueName(Labels labels, Layer layer, long value) {
        return shorten(
                layer.holdsEvents()
                        ? labels.valueLabel((int) layer.id(), value).orElseGet(() -> Long.toUnsignedString(value))
                        : labels.stateName((int) value));
    }

    static String shorten(String label) {
        return StringUtils.abbreviate(label, "\u2026", LONGEST_LABEL);
    }

    String id() {
        return id;
    }

    String label() {
        return label;
    }

    List<Layer> layers() {
        return layers;
    }

    boolean isOneType() {
        return Character.isDigit(id.charAt(0));
    }

    boolean showsAmounts() {
        return layers.get(0).numeric();
    }

    long key(long shade) {
        Layer layer = layers.get(0);
        if (!layer.numeric()) {
            return shade;
        }
        long least = layer.shade(layer.least());
        return Math.max(0, shade - least) * STEPS / (layer.shade(layer.most()) - least + 1);
    }

    String name(long key) {
        if (showsAmounts()) {
            return amount(key) + " to " + amount(key + 1);
        }
        Layer naming = layers.stream()
                .filter(layer -> labels.valueLabel((int) layer.id(), key).isPresent())
                .findFirst()
                .orElse(layers.get(0));
        return valueName(labels, naming, key);
    }

    /** Where a step of the scale starts. */
    private String amount(long step) {
        Layer layer = layers.get(0);
        long least = layer.shade(layer.least());
        double amount = Layer.amountOf(least + step * (layer.shade(layer.most()) - least + 1) / STEPS);
        return amount < 1_000
                ? Units.decimal(amount, 0)
                : Units.size((long) amount).replace("B", "");
    }

    /** As {@code 0xRRGGBB}. */
    int colour(long key) {
        if (showsAmounts()) {
            return Palette.gradient(key / (STEPS - 1.0));
        }
        if (id.equals(STATE)) {
            return labels.stateColour((int) key);
        }
        if (labelledValues == null) {
            labelledValues = layers.stream()
                    .map(layer -> labels.types().get((int) layer.id()))
                    .filter(Objects::nonNull)
                    .flatMapToLong(type -> type.values().keySet().longStream())
                    .filter(value -> value != 0)
                    .distinct()
                    .sorted()
                    .toArray();
        }
        // By rank, so that the few calls of a run get the colours that are easiest to tell apart.
        int rank = Arrays.binarySearch(labelledValues, key);
        return Palette.distinct(rank >= 0 ? rank : labelledValues.length + key - 1);
    }
}
