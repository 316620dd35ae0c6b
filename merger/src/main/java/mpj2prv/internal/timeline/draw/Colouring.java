package mpj2prv.internal.timeline.draw;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import mpi.MPI;
import mpj2prv.internal.runtime.diagnostics.Terminal;
import mpj2prv.internal.runtime.threads.Budget;
import mpj2prv.internal.timeline.index.Cover;
import mpj2prv.internal.timeline.index.Interval;
import mpj2prv.internal.timeline.index.Layer;
import mpj2prv.internal.timeline.index.TraceIndex;
import mpj2prv.internal.trace.Definitions;
import mpj2prv.internal.trace.FunctionNames;
import mpj2prv.internal.trace.Labels;
import mpj2prv.internal.trace.Reference;
import mpj2prv.internal.trace.Role;
import mpj2prv.internal.trace.Roles;
import mpj2prv.internal.trace.calls.NameTable;
import org.apache.commons.lang3.StringUtils;

/** What the bars show. The shade of a bar is its value, or for amounts the logarithm of that or of its rate. That of a configuration's {@code window} has an index of its own. */
public record Colouring(String id, String label, List<Layer> layers, TraceIndex index, Optional<WindowScheme> window) {
    public static final String STATE = "state";
    public static final String MPI = "mpi";
    private static final String FUNCTION = "function";

    private static final String IPC = "ipc";
    private static final String PER_SECOND = "/s";

    private static final List<String> PREFIXES = List.of("", " k", " M", " G", " T", " P", " E");
    /** That is what a shade keeps of an amount. */
    private static final int DIGITS = 3;

    private static final int MOST_LISTED_TYPES = 40;
    private static final int LONGEST_LABEL = 400;

    private Colouring(String id, String label, List<Layer> layers, TraceIndex index) {
        this(id, label, layers, index, Optional.empty());
    }

    private Labels labels() {
        return index.definitions().labels();
    }

    /** States, MPI calls and functions if the trace has them, the IPC, then each event type and each counter's rate. */
    public static List<Colouring> all(TraceIndex index) {
        Labels labels = index.definitions().labels();
        List<Colouring> all = new ArrayList<>(List.of(new Colouring(STATE, "State", List.of(index.states()), index)));
        Roles roles = index.definitions().roles();
        List<Layer> calls = index.layersOf(roles.typesOf(Role.MPI_CALL))
                .filter(layer -> !layer.numeric())
                .toList();
        if (!calls.isEmpty()) {
            all.add(new Colouring(MPI, "MPI call", calls, index));
        }
        // The tables begin with the user's own functions, so those come before a runtime's.
        index.layersOf(roles.typesOf(Role.FUNCTION))
                .findFirst()
                .ifPresent(layer -> all.add(new Colouring(FUNCTION, "Function", List.of(layer), index)));
        index.layer(Layer.IPC).ifPresent(layer -> all.add(new Colouring(IPC, "IPC", List.of(layer), index)));
        for (Layer layer : index.events()) {
            all.add(new Colouring(String.valueOf(layer.id()), typeName(labels, layer), List.of(layer), index));
            if (layer.readings()) {
                all.add(new Colouring(layer.id() + PER_SECOND, perSecond(labels, layer), List.of(layer), index));
            }
        }
        return all;
    }

    private static String counterName(Labels labels, Layer layer) {
        return Labels.brief(typeName(labels, layer));
    }

    private static String perSecond(Labels labels, Layer layer) {
        return counterName(labels, layer) + " per second";
    }

    /** The first in the menu that shows the layer. */
    public static Optional<Colouring> showing(TraceIndex index, long layer) {
        return all(index).stream()
                .filter(colouring -> colouring.layers.stream().anyMatch(some -> some.id() == layer))
                .findFirst();
    }

    public static Colouring named(TraceIndex index, String id) {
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

    public static String typeName(Labels labels, Layer layer) {
        return shorten(NameTable.typeName(labels, (int) layer.id()));
    }

    /** Of a state or an event's value. */
    public static String valueName(Definitions trace, Layer layer, long value) {
        if (!layer.holdsEvents()) {
            return shorten(trace.labels().stateName((int) value));
        }
        String label = trace.labels().valueName((int) layer.id(), value);
        return shorten(
                trace.roles().of((int) layer.id()).holds() == Reference.FUNCTION
                        ? FunctionNames.shortName(label)
                        : label);
    }

    public static String shorten(String label) {
        return StringUtils.abbreviate(label, "\u2026", LONGEST_LABEL);
    }

    public boolean isOneType() {
        return Character.isDigit(id.charAt(0));
    }

    /** What the white of a picture means. */
    public String blankName() {
        if (window.isPresent()) {
            return window.get().labelOf(-window.get().origin() * window.get().factor());
        }
        if (id.equals(STATE)) {
            return "Idle (no state)";
        }
        if (showsAmounts()) {
            return "0, or no reading";
        }
        return id.equals(MPI) ? "Outside MPI" : "None";
    }

    public boolean showsAmounts() {
        return layers.get(0).numeric();
    }

    private boolean showsRates() {
        return id.endsWith(PER_SECOND);
    }

    /** What the amounts are; empty for names. */
    public String unit() {
        Layer layer = layers.get(0);
        if (id.equals(IPC)) {
            return "Instructions per cycle";
        }
        if (layer.readings()) {
            return showsRates() ? label : counterName(labels(), layer) + " since the reading before";
        }
        return showsAmounts() ? label : "";
    }

    public void draw(Cover cover, Cover.Canvas canvas) {
        cover.drawOn(canvas, showsRates());
    }

    public long shadeOf(Interval record) {
        return showsRates()
                ? Layer.rateShade(record.value(), record.length())
                : record.layer().shade(record.value());
    }

    public String labelOf(Interval record) {
        if (window.isPresent()) {
            return window.get().labelOf((double) record.value());
        }
        if (showsRates()) {
            return amount(Layer.rate(record.value(), record.length())) + " per second";
        }
        return id.equals(IPC)
                ? amount((double) record.value())
                : valueName(index.definitions(), record.layer(), record.value());
    }

    public String name(long shade) {
        if (window.isPresent()) {
            return window.get()
                    .labelOf(
                            showsAmounts()
                                    ? new BigDecimal(roundestOf(shade), new MathContext(DIGITS)).doubleValue()
                                    : (double) shade);
        }
        if (showsAmounts()) {
            return amount(roundestOf(shade));
        }
        Layer naming = layers.stream()
                .filter(layer -> labels().valueLabel((int) layer.id(), shade).isPresent())
                .findFirst()
                .orElse(layers.get(0));
        return valueName(index.definitions(), naming, shade);
    }

    /** Of the amounts that have this shade, the one with the fewest digits. */
    private static double roundestOf(long shade) {
        BigDecimal least = new BigDecimal(Layer.amountOf(shade));
        return IntStream.rangeClosed(1, DIGITS)
                .mapToDouble(digits -> least.round(new MathContext(digits, RoundingMode.CEILING))
                        .doubleValue())
                .filter(amount -> amount < Layer.amountOf(shade + 1))
                .findFirst()
                .orElse(least.doubleValue());
    }

    private String amount(double stored) {
        BigDecimal amount =
                new BigDecimal(id.equals(IPC) ? stored / Layer.CYCLES_PER_IPC : stored, new MathContext(DIGITS));
        int thousands = Budget.clamp((amount.precision() - amount.scale() - 1) / 3, 0, PREFIXES.size() - 1);
        return amount.movePointLeft(3 * thousands).stripTrailingZeros().toPlainString() + PREFIXES.get(thousands);
    }

    /** Of a name or a step of the scale, as {@code 0xRRGGBB}. */
    int colour(long key) {
        if (showsAmounts()) {
            return Scale.colour(key);
        }
        if (id.equals(STATE) || window.filter(WindowScheme::holdsStates).isPresent()) {
            int given = labels().stateColour((int) key);
            return given == Palette.WHITE ? Palette.OFF_WHITE : given;
        }
        // The names that take most time get the colours that are easiest to tell apart.
        return Palette.distinct(index.ranksByTime(layers).getOrDefault(key, Integer.MAX_VALUE));
    }
}
