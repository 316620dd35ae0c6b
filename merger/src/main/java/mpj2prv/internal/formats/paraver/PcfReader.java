package mpj2prv.internal.formats.paraver;

import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectAVLTreeMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectSortedMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import mpj2prv.internal.runtime.bytes.ByteText;
import mpj2prv.internal.trace.Labels;

/** Reads a {@code .pcf}. Like Paraver, it passes over lines that it does not know. */
public final class PcfReader {

    private static final Pattern BLANKS = Pattern.compile("\\s+");
    private static final Pattern NUMBERED = Pattern.compile("(-?\\d{1,20})(?: (.*))?", Pattern.DOTALL);
    private static final Pattern COLOUR = Pattern.compile("\\{ ?(\\d{1,3}) ?, ?(\\d{1,3}) ?, ?(\\d{1,3}) ?}");

    private final Int2ObjectSortedMap<String> states = new Int2ObjectAVLTreeMap<>();
    private final Int2IntMap colours = new Int2IntOpenHashMap();
    private final Int2ObjectSortedMap<Labels.EventType> types = new Int2ObjectAVLTreeMap<>();
    private String section = "";
    /** The types of one section share their values, which can be many. */
    private Long2ObjectMap<String> sectionValues = new Long2ObjectOpenHashMap<>();
    /** The values of types that an earlier section has named too. */
    private final List<Long2ObjectMap<String>> repeatedValues = new ArrayList<>();

    /** Takes lines of {@link ByteText}. */
    public void readText(String text, UnaryOperator<String> decoding) {
        text.lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty())
                .map(decoding)
                .forEach(this::readLine);
    }

    /** Takes the next line that is not blank. */
    public void readLine(String spaced) {
        String text = BLANKS.matcher(spaced).replaceAll(" ");
        Matcher line = NUMBERED.matcher(text);
        if (line.matches()) {
            readEntry(number(line), rest(line));
        } else if (Character.isLetter(text.charAt(0))) {
            section = text.split(" ", 2)[0];
            if (section.equals("EVENT_TYPE")) {
                sectionValues = new Long2ObjectOpenHashMap<>();
                repeatedValues.clear();
            }
        }
    }

    private void readEntry(long number, String rest) {
        switch (section) {
            case "STATES" -> states.put((int) number, rest);
            case "STATES_COLOR" -> readColour((int) number, COLOUR.matcher(rest));
            case "EVENT_TYPE" -> readType(NUMBERED.matcher(rest));
            case "VALUES" -> {
                sectionValues.put(number, rest);
                repeatedValues.forEach(values -> values.put(number, rest));
            }
            default -> {}
        }
    }

    private void readColour(int state, Matcher colour) {
        if (colour.lookingAt()) {
            int rgb = 0;
            for (int part = 1; part <= 3; part++) {
                rgb = (rgb << 8) | Math.min(255, Integer.parseInt(colour.group(part)));
            }
            colours.put(state, rgb);
        }
    }

    private void readType(Matcher line) {
        if (line.matches()) {
            int type = (int) number(line);
            Long2ObjectMap<String> values = sectionValues;
            if (types.containsKey(type)) {
                values = new Long2ObjectOpenHashMap<>(types.get(type).values());
                repeatedValues.add(values);
            }
            types.put(type, new Labels.EventType(rest(line), values));
        }
    }

    private static long number(Matcher line) {
        return new BigInteger(line.group(1)).longValue();
    }

    private static String rest(Matcher line) {
        return Objects.requireNonNullElse(line.group(2), "");
    }

    public Labels labels() {
        return new Labels(states, colours, types);
    }
}
