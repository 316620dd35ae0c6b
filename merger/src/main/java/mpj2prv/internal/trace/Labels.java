package mpj2prv.internal.trace;

import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectSortedMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectSortedMaps;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** The names of a trace's states, event types and values, and the states' colours. The maps hold only what the trace itself names. */
public record Labels(Int2ObjectSortedMap<String> states, Int2IntMap colours, Int2ObjectSortedMap<EventType> types) {
    /** An event type's label, and those of its values. */
    public record EventType(String label, Long2ObjectMap<String> values) {}

    public static final Labels NONE =
            new Labels(Int2ObjectSortedMaps.emptyMap(), new Int2IntOpenHashMap(), Int2ObjectSortedMaps.emptyMap());

    private static final int GREY = 0x808080;

    /**
     * A label without the brackets at its end, which hold a function's signature, a line's paths or a counter's
     * description.
     */
    public static String brief(String label) {
        return StringUtils.substringBefore(label, " [");
    }

    /** A C++ function's label is its short name, which mpi2prv may abridge with two dots, and then its full name in brackets. This gives the latter alone. */
    public static String fullName(String label) {
        String full = StringUtils.substringAfter(label, "[");
        return label.endsWith("]")
                        && full.startsWith(StringUtils.substringBefore(StringUtils.substringBefore(label, "["), "..")
                                .strip())
                ? StringUtils.chop(full)
                : label;
    }

    /** The file's label, else the usual one, else the number. */
    public String stateName(int state) {
        return states.getOrDefault(
                state, State.numbered(state).map(State::label).orElse("State " + state));
    }

    /** As {@code 0xRRGGBB}. */
    public int stateColour(int state) {
        return colours.getOrDefault(
                state, (int) State.numbered(state).map(State::rgb).orElse(GREY));
    }

    public Optional<String> typeLabel(int type) {
        return Optional.ofNullable(types.get(type)).map(EventType::label);
    }

    public Optional<String> valueLabel(int type, long value) {
        return Optional.ofNullable(types.get(type)).map(known -> known.values().get(value));
    }

    /** The label, or else the number. */
    public String valueName(int type, long value) {
        return valueLabel(type, value).orElseGet(() -> Long.toUnsignedString(value));
    }
}
