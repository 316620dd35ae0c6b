package mpj2prv.internal.timeline.view;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import mpj2prv.internal.runtime.base.Terminal;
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
    private static final int MOST_LISTED_TYPES = 40;
    private static final int LONGEST_LABEL = 400;

    private final String id;
    private final String label;
    private final List<Layer> layers;
    private final TraceIndex index;
    private final Labels labels;

    private Colouring(String id, String label, List<Layer> layers, TraceIndex index) {
        this.id = id;
        this.label = label;
        this.layers = layers;
        this.index = index;
        labels = index.definitions().labels();
    }

    /** States, MPI calls and functions if the trace has them, then each event type. */
    static List<Colouring> all(TraceIndex index) {
        Labels labels = index.definitions().labels();
        List<Colouring> all = new ArrayList<>(List.of(new Colouring(STATE, "State", List.of(index.states()), index)));
        Roles roles = index.definitions().roles();
        List<Layer> calls = layersOf(index, roles.typesOf(Role.MPI_CALL))
                .filter(layer -> !layer.numeric())
                .toList();
        if (!calls.isEmpty()) {
            all.add(new Colouring(MPI, "MPI call", calls, index));
        }
        // The tables begin with the user's own functions, so those come before a runtime's.
        layersOf(index, roles.typesOf(Role.FUNCTION))
                .findFirst()
                .ifPresent(layer -> all.add(new Colouring(FUNCTION, "Function", List.of(layer), index)));
        for (Layer layer : index.events()) {
            all.add(new Colouring(String.valueOf(layer.id()), typeName(labels, layer), List.of(layer), index));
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
        throw new IllegalArgumentException("expected " + String.join(", ", words) + ", " + listOfTypes(index));
    }

    /** The end of a message that says what was expected. */
    static String listOfTypes(TraceIndex index) {
        List<Layer> types = index.events();
        StringBuilder text = new StringBuilder("or an event type that occurs in the trace");
        text.append(types.isEmpty() ? ", which has none" : ":");
        for (Layer type : types.subList(0, Math.min(types.size(), MOST_LISTED_TYPES))) {
            text.append("\n  ").append(type.id()).append("  ");
            text.append(Terminal.printable(typeName(index.definitions().labels(), type)));
        }
        if (types.size() > MOST_LISTED_TYPES) {
            text.append("\n  and more, which mpj2prv inspect lists");
        }
        return text.toString();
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

    /** What the white of a picture means. */
    String blankName() {
        if (id.equals(STATE)) {
            return "Idle (no state)";
        }
        if (showsAmounts()) {
            return "0, or no reading";
        }
        return id.equals(MPI) ? "Outside MPI" : "None";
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
            double least = leastOf(key);
            double most = key == key(layers.get(0).shade(layers.get(0).most()))
                    ? Double.parseDouble(Long.toUnsignedString(layers.get(0).most()))
                    : leastOf(key + 1) - 1;
            // A step between two whole numbers holds only the means of summed bars.
            if (most < least) {
                return "between " + amount(most) + " and " + amount(least);
            }
            return amount(least).equals(amount(most)) ? amount(least) : amount(least) + " to " + amount(most);
        }
        Layer naming = layers.stream()
                .filter(layer -> labels.valueLabel((int) layer.id(), key).isPresent())
                .findFirst()
                .orElse(layers.get(0));
        return valueName(labels, naming, key);
    }

    /** The least whole amount at or above a step of the scale. */
    private double leastOf(long step) {
        Layer layer = layers.get(0);
        long least = layer.shade(layer.least());
        long shades = layer.shade(layer.most()) - least + 1;
        return Math.max((double) layer.least(), Math.ceil(Layer.amountOf(least + (step * shades + STEPS - 1) / STEPS)));
    }

    private static String amount(double amount) {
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
        // The names that take most time get the colours that are easiest to tell apart.
        return Palette.distinct(index.ranksByTime(layers).getOrDefault(key, Integer.MAX_VALUE));
    }
}
