package mpj2prv.internal.formats.extrae;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import mpj2prv.internal.runtime.bytes.ByteText;
import mpj2prv.internal.runtime.diagnostics.Anomaly;
import mpj2prv.internal.runtime.diagnostics.Tally;
import mpj2prv.internal.runtime.text.TextLines;

/** A {@code .sym} file, global or of one thread. Each line is a letter, then numbers and quoted texts. */
public final class SymbolFile {
    public static final int BASIC_BLOCK_TYPE = 60_000_219;

    /** What the values of a labelled type are. */
    public enum Holds {
        NUMBERS,
        FUNCTIONS,
        LINES
    }

    /** A user's event type, with the labels of its values in order of appearance. */
    public record TypeLabel(int type, String label, Holds holds, Map<Long, String> values) {}

    /** {@code text} is the name, a space and a description in brackets. */
    public record Counter(int code, String text) {}

    /** An address that the program has named itself. */
    public record NamedAddress(long address, String function, String file, int line) {}

    public final LongArrayList clockPoints = new LongArrayList();
    public final List<Counter> counters = new ArrayList<>();
    public final List<TypeLabel> types = new ArrayList<>();
    public final List<NamedAddress> addresses = new ArrayList<>();
    public final List<Mapping> mappings = new ArrayList<>();
    public final Map<Long, String> openedFiles = new HashMap<>();

    private String executable = "";
    private TypeLabel latestType;
    private TypeLabel basicBlocks;

    /** With no lines. */
    public SymbolFile() {}

    public SymbolFile(Path file, Tally tally) {
        TextLines.read(file, (text, number) -> {
            if (!ByteText.isUtf8(text)) {
                // It is counted only where it is shown, since a merge copies the bytes.
                tally.describe(Anomaly.UNDECODABLE_LABEL, file + ", line " + number);
            }
            try {
                add(text, tally);
            } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
                tally.count(Anomaly.UNREADABLE_LINE, file + ", line " + number);
            }
        });
    }

    /** The traced program's path, or an empty text. Before 4.3 it is the first mapping. */
    public String executable() {
        return executable.isEmpty() && !mappings.isEmpty() ? mappings.get(0).path() : executable;
    }

    boolean namesExecutable() {
        return !executable.isEmpty();
    }

    private void add(String text, Tally tally) {
        int quote = text.indexOf('"');
        String number = text.substring(1, quote < 0 ? text.length() : quote).strip();
        switch (text.charAt(0)) {
            case 'S' -> clockPoints.add(Long.parseLong(number));
            case 'X' -> executable = quoted(text);
            case 'H' -> counters.add(new Counter((int) Long.parseLong(number), quoted(text)));
            case 'D' -> {
                latestType = null; // so that the values of an unreadable type do not join the one before
                latestType = addType(Long.parseLong(number), quoted(text), Holds.NUMBERS);
            }
            case 'C' -> addType(Long.parseLong(number), quoted(text), Holds.FUNCTIONS);
            case 'c' -> addType(Long.parseLong(number), quoted(text), Holds.LINES);
            case 'd' -> addValue(latestType, number, quoted(text), tally);
            case 'b' -> {
                if (basicBlocks == null) {
                    basicBlocks = addType(BASIC_BLOCK_TYPE, "BASIC_BLOCKS", Holds.NUMBERS);
                }
                addValue(basicBlocks, number, quoted(text), tally);
            }
            case 'F' -> openedFiles.putIfAbsent(Long.parseLong(number), quoted(text));
            case 'O', 'U', 'P', 'K', 'Y' -> {
                String[] parts = text.split("\"", -1);
                addresses.add(
                        new NamedAddress(Mapping.hex(number), parts[1], parts[3], Integer.parseInt(parts[4].strip())));
            }
            case 'B' -> {
                String[] fields = quoted(text).split(" ", 3);
                mappings.add(Mapping.of(fields[0], fields[1], fields[2]));
            }
            default -> throw new IllegalArgumentException(text);
        }
    }

    /** The tracer escapes nothing, so a lone text runs to the last quote of its line. */
    private static String quoted(String text) {
        return text.substring(text.indexOf('"') + 1, text.lastIndexOf('"'));
    }

    private TypeLabel addType(long type, String label, Holds holds) {
        TypeLabel added = new TypeLabel((int) type, label, holds, new LinkedHashMap<>());
        types.add(added);
        return added;
    }

    private static void addValue(TypeLabel type, String number, String label, Tally tally) {
        if (type == null) {
            throw new IllegalArgumentException("a value before any type");
        }
        long value = number.startsWith("-") ? Long.parseLong(number) : Long.parseUnsignedLong(number);
        String earlier = type.values().putIfAbsent(value, label);
        if (earlier != null && !earlier.equals(label)) {
            tally.describe(Anomaly.CONFLICTING_LABEL, "type " + Integer.toUnsignedString(type.type()));
            tally.count(Anomaly.CONFLICTING_LABEL);
        }
    }
}
