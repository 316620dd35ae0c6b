package mpj2prv.internal.verify;

import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMaps;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntImmutableList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMaps;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import mpj2prv.internal.runtime.numbers.NumberRanges;
import mpj2prv.internal.trace.Definitions;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.Reference;

/** What the numbers that a merger hands out itself stand for: communicators, functions, lines, objects and files. */
final class Meanings {

    // Extrae 5 writes "file.c:12 [...]", and earlier releases "12 (file.c, module)".
    private static final Pattern LINE = Pattern.compile("(?<file>\\S+):(?<line>\\d+)");
    private static final Pattern OLD_LINE = Pattern.compile("(?<line>\\d+) \\((?<file>[^,)]+)");
    private static final Pattern POSITION =
            Pattern.compile("((?:.*?\\+)?0x\\p{XDigit}+)(?: in .*)? \\[\\?\\?:0, ", Pattern.DOTALL);
    private static final String UNLINED = "no line";
    private static final Pattern SHORTENED_FUNCTION = Pattern.compile("\\.\\..* \\[(.*)]$");
    private static final Pattern FOLDERS = Pattern.compile("(?<!\\S)\\S*/");

    private final Long2ObjectMap<String> communicators = new Long2ObjectOpenHashMap<>();
    private final List<String> communicatorList = new ArrayList<>();
    /** By type and value; holds only what the .pcf labels. */
    private final Int2ObjectMap<Long2ObjectMap<String>> known = new Int2ObjectOpenHashMap<>();

    Meanings(Definitions trace) {
        Int2ObjectMaps.fastForEach(trace.labels().types(), type -> {
            Reference holds = trace.roles().of(type.getIntKey()).holds();
            if (holds != Reference.NONE) {
                known.put(type.getIntKey(), essences(holds, type.getValue().values()));
            }
        });
        Set<String> groups = new TreeSet<>();
        for (Header.Communicator communicator : trace.header().communicators()) {
            IntList members = IntImmutableList.toList(
                    communicator.tasks().intStream().sorted().distinct());
            // Interned, because a long list would otherwise be compared at every collective call.
            String meaning = ("tasks " + NumberRanges.describe(members)).intern();
            communicators.put(key(communicator.application(), communicator.id()), meaning);
            groups.add(meaning + " of application " + communicator.application());
        }
        communicatorList.addAll(groups);
        for (Header.Intercommunicator inter : trace.header().intercommunicators()) {
            String meaning = "an intercommunicator from "
                    + communicators.getOrDefault(key(inter.application(), inter.first()), "nowhere");
            communicators.put(key(inter.application(), inter.id()), meaning.intern());
            communicatorList.add(meaning + " of application " + inter.application());
        }
    }

    private static Long2ObjectMap<String> essences(Reference holds, Long2ObjectMap<String> labels) {
        Long2ObjectMap<String> essences = new Long2ObjectOpenHashMap<>();
        Long2ObjectMaps.fastForEach(
                labels,
                label -> essences.put(
                        label.getLongKey(), essence(holds, label.getValue()).intern()));
        return essences;
    }

    private static long key(int application, int id) {
        return ((long) application << Integer.SIZE) | id;
    }

    /** Whether the meaning, which may be null, is that of a call site without a source line. */
    static boolean isUnlined(String meaning) {
        return meaning != null && meaning.startsWith(UNLINED);
    }

    /** Whether the meaning of such a site holds its module and offset. */
    static boolean hasPosition(String meaning) {
        return !meaning.equals(UNLINED);
    }

    boolean hasAny(Predicate<String> meaning) {
        return known.values().stream()
                .flatMap(values -> values.values().stream())
                .anyMatch(meaning);
    }

    List<String> communicators() {
        return communicatorList;
    }

    /** Null if the value stands for itself. The application is counted from 1. */
    String of(int application, int type, Reference holds, long value) {
        if (holds == Reference.COMMUNICATOR) {
            return value == (int) value ? communicators.get(key(application, (int) value)) : null;
        }
        Long2ObjectMap<String> values = known.get(type);
        return value == 0 || values == null ? null : values.get(value);
    }

    /** Drops what depends on the merger's release or on where the program was built. */
    private static String essence(Reference holds, String label) {
        if (holds == Reference.LINE) {
            Matcher position = POSITION.matcher(label);
            if (position.lookingAt()) {
                return UNLINED + ", at " + position.group(1);
            }
            for (Pattern form : List.of(LINE, OLD_LINE)) {
                Matcher place = form.matcher(label);
                if (place.lookingAt()) {
                    String file = place.group("file");
                    String line = place.group("line");
                    return line.equals("0") ? UNLINED : file.substring(file.lastIndexOf('/') + 1) + ":" + line;
                }
            }
        } else if (holds == Reference.FUNCTION) {
            Matcher shortened = SHORTENED_FUNCTION.matcher(label);
            return shortened.find() ? shortened.group(1) : label;
        } else if (holds != Reference.FILE) {
            return FOLDERS.matcher(label).replaceAll("");
        }
        return label;
    }
}
