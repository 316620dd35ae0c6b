package mpj2prv.internal.formats.paraver;

import java.util.List;
import java.util.Map;
import mpj2prv.internal.trace.State;

/** Writes labels as a {@code .pcf}, after Paraver's defaults and the usual states. */
public final class PcfWriter {
    /** {@code colour} is the number of the gradient that Paraver draws the type's flags in. */
    public record Type(int number, int colour, String label) {}

    /** Event types that share the labels of their values. */
    public record Section(List<Type> types, Map<Long, String> values) {}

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

    private final StringBuilder text = new StringBuilder(DEFAULTS);

    private PcfWriter() {}

    public static String text(List<Section> sections) {
        PcfWriter writer = new PcfWriter();
        writer.writeStates();
        writer.writeGradients();
        for (Section section : sections) {
            writer.write(section);
        }
        return writer.text.append("\n\n").toString();
    }

    private void write(Section events) {
        section("EVENT_TYPE");
        for (Type type : events.types) {
            line(type.colour, Integer.toUnsignedString(type.number) + "    " + type.label);
        }
        text.append(events.values.isEmpty() ? "" : "VALUES\n");
        for (Map.Entry<Long, String> value : events.values.entrySet()) {
            line(Long.toUnsignedString(value.getKey()), value.getValue());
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
