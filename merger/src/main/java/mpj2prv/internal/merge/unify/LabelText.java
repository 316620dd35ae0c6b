package mpj2prv.internal.merge.unify;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import mpj2prv.internal.merge.symbols.Elf;
import mpj2prv.internal.merge.translate.Catalog;
import mpj2prv.internal.merge.translate.CounterTypes;
import mpj2prv.internal.merge.translate.EventEntry;
import mpj2prv.internal.merge.translate.EventType;
import mpj2prv.internal.merge.translate.LabelCollector;
import mpj2prv.internal.merge.translate.Translation;
import mpj2prv.internal.runtime.bytes.ByteText;
import mpj2prv.internal.runtime.diagnostics.Anomaly;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.diagnostics.Tally;
import mpj2prv.internal.trace.Reference;
import mpj2prv.internal.trace.State;

/**
 * The {@code .pcf} file: Paraver's defaults, the states, and every event type that the trace uses or the user named.
 */
final class LabelText {
    private static final String DEFAULTS = """
            DEFAULT_OPTIONS

            LEVEL               THREAD
            UNITS               NANOSEC
            LOOK_BACK           100
            SPEED               1
            FLAG_ICONS          ENABLED
            NUM_OF_STATE_COLORS 1000
            YMAX_SCALE          37


            DEFAULT_SEMANTIC

            THREAD_FUNC          State As Is
            """;
    private static final int[] GRADIENT_GREENS = {
        255, 244, 232, 220, 209, 197, 185, 173, 162, 150, 138, 127, 115, 103, 91
    };
    private static final int[] GRADIENT_BLUES = {2, 13, 25, 37, 48, 60, 72, 84, 95, 107, 119, 130, 142, 154, 166};
    private static final List<String> GRADIENT_USES = List.of(
            "MPI Events", "OMP Events", "OMP locks", "User func", "User Events", "General Events", "Hardware Counters");
    private static final int VARIABLES_TYPE = 41_000_000;

    private final Translation translation;
    private final JoinedDefinitions joined;
    private final LabelCollector labels;
    private final StringBuilder text = new StringBuilder(DEFAULTS);

    LabelText(Translation translation, JoinedDefinitions joined) {
        this.translation = translation;
        this.joined = joined;
        labels = joined.labels;
    }

    /** {@code tables} holds the labels of the ids that the merger handed out. */
    String write(Map<Reference, Map<Integer, String>> tables, Tally tally) {
        writeStates();
        writeGradients();
        addBuiltIn();
        if (translation.job().options().listDataSymbols) {
            addVariables();
        }
        Map<Reference, StringBuilder> sharing = new EnumMap<>(Reference.class);
        for (Map.Entry<Integer, LabelCollector.Entry> type : labels.entries().entrySet()) {
            LabelCollector.Entry entry = type.getValue();
            countUnshown(type.getKey(), entry, tally);
            String line = entry.colour() + "    " + Integer.toUnsignedString(type.getKey()) + "    "
                    + entry.title(type.getKey()) + "\n";
            if (tables.containsKey(entry.holds())) {
                sharing.putIfAbsent(entry.holds(), new StringBuilder());
                sharing.get(entry.holds()).append(line);
            } else {
                section("EVENT_TYPE").append(line).append(entry.values().isEmpty() ? "" : "VALUES\n");
                for (Map.Entry<Long, LabelCollector.Text> value : entry.values().entrySet()) {
                    line(Long.toUnsignedString(value.getKey()), value.getValue().text());
                }
            }
        }
        for (Map.Entry<Reference, StringBuilder> types : sharing.entrySet()) {
            section("EVENT_TYPE").append(types.getValue()).append("VALUES\n");
            for (Map.Entry<Integer, String> value : tables.get(types.getKey()).entrySet()) {
                line(value.getKey(), value.getValue());
            }
        }
        return text.append("\n\n").toString();
    }

    /** Paraver reads the numbers of a .pcf as signed 32-bit ones. */
    private static void countUnshown(int type, LabelCollector.Entry entry, Tally tally) {
        int unshown = type < 0 ? 1 : 0;
        for (long value : entry.values().keySet()) {
            unshown += type < 0 || value < 0 || value > Integer.MAX_VALUE ? 1 : 0;
        }
        if (unshown > 0) {
            tally.add(Anomaly.UNSHOWN_LABEL, unshown);
            tally.describe(Anomaly.UNSHOWN_LABEL, "type " + Integer.toUnsignedString(type));
        }
    }

    private void addBuiltIn() {
        Catalog catalog = translation.catalog();
        Map<Integer, String> counters =
                translation.counterTypes().titles(translation.job().options().absoluteCounters);
        for (int number : joined.usedTypes) {
            EventType type = catalog.type(number);
            if (type == null) {
                labels.addBuiltIn(number, counters.get(number), CounterTypes.COLOUR, Reference.NONE);
                continue;
            }
            labels.addBuiltIn(number, type.title(), type.colour(), type.holds());
            for (Map.Entry<Long, String> value : type.values().entrySet()) {
                labels.addBuiltInValue(number, value.getKey(), value.getValue());
            }
            for (long value = 1; value <= joined.largestValues.getOrDefault(number, 0L); value++) {
                labels.addBuiltInValue(number, value, type.countedLabel(value));
            }
        }
        for (int index = 0; index < catalog.rows().size(); index++) {
            EventEntry row = catalog.rows().get(index);
            if (joined.saw(index) && row.code() != 0 && joined.usedTypes.contains(row.type())) {
                labels.addBuiltInValue(row.type(), row.code(), row.label());
            }
        }
    }

    private void addVariables() {
        String program =
                translation.plan().tasks().get(0).symbols(0, new Tally()).executable();
        Optional<Elf> file = translation.modules().find(program);
        if (file.isEmpty()) {
            throw Failure.in(
                    ByteText.toFileName(program),
                    "-dump-symtab needs the program, which is not there",
                    "name its copy with -e");
        }
        labels.addBuiltIn(VARIABLES_TYPE, "Object addresses for task 1.1", 0, Reference.NONE);
        int number = 0;
        for (Elf.Symbol variable : file.get().variables().values()) {
            String range = "0x" + Long.toHexString(variable.address()) + "-0x"
                    + Long.toHexString(variable.address() + variable.size() - 1);
            labels.addBuiltInValue(VARIABLES_TYPE, ++number, variable.name() + " [" + range + "]");
        }
    }

    private void writeStates() {
        section("STATES");
        for (State state : State.values()) {
            line(state.number(), state.label());
        }
        section("STATES_COLOR");
        for (State state : State.values()) {
            line(state.number(), colour(state.rgb() >> 16, (state.rgb() >> 8) & 0xFF, state.rgb() & 0xFF));
        }
    }

    private void writeGradients() {
        section("GRADIENT_COLOR");
        for (int i = 0; i < GRADIENT_GREENS.length; i++) {
            line(i, colour(0, GRADIENT_GREENS[i], GRADIENT_BLUES[i]));
        }
        section("GRADIENT_NAMES");
        for (int i = 0; i < GRADIENT_GREENS.length; i++) {
            line(
                    i,
                    i >= 1 && i <= GRADIENT_USES.size()
                            ? "Grad. " + i + "/" + GRADIENT_USES.get(i - 1)
                            : "Gradient " + i);
        }
    }

    private static String colour(int red, int green, int blue) {
        return "{" + red + "," + green + "," + blue + "}";
    }

    private StringBuilder section(String heading) {
        return text.append("\n\n").append(heading).append('\n');
    }

    private void line(Object number, String label) {
        text.append(number).append("    ").append(label).append('\n');
    }
}
