package mpj2prv.internal.trace;

import it.unimi.dsi.fastutil.ints.Int2ObjectAVLTreeMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectSortedMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Names functions as their authors do: C++ without parameters and template arguments, and Fortran as {@code module::procedure}. */
public final class FunctionNames {
    /** How gfortran, Intel's compilers and flang spell a procedure of a module. */
    private static final List<Pattern> OF_FORTRAN = Stream.of(
                    "__(\\w+?)_MOD_(\\w+)(\\..*)?",
                    "([a-z]\\w*?)_mp_(\\w+)_(\\..*)?",
                    "_QM([a-z0-9_]+)P([a-z0-9_]+)(\\..*)?")
            .map(Pattern::compile)
            .toList();

    /** The brackets of an operator's name, or of one that the compiler made up, hold no arguments. */
    private static final Pattern KEPT_WHOLE =
            Pattern.compile("\\boperator(\\(\\)|\\[]|[-+*/%^&|~!=<>,]+| [\\w:]+(\\[])?)|\\(anonymous namespace\\)");

    private static final Pattern QUALIFIERS =
            Pattern.compile("(?<=\\))( const| volatile| &&?)+| ?\\[(abi:|clone )[^]]*]");

    private FunctionNames() {}

    /** The name for a function's label. A label that is no C++ or Fortran symbol stays as it is. */
    public static String shortName(String label) {
        String full = Labels.fullName(label);
        for (Pattern spelling : OF_FORTRAN) {
            Matcher parts = spelling.matcher(full);
            if (parts.matches()) {
                return parts.group(1) + "::" + parts.group(2) + Objects.requireNonNullElse(parts.group(3), "");
            }
        }
        String symbol = QUALIFIERS.matcher(full).replaceAll("");
        boolean isOfCpp = symbol.contains("::") || symbol.matches(".*\\S\\(.*\\)");
        return isOfCpp ? StringUtils.defaultIfEmpty(withoutSignature(symbol), full) : full;
    }

    /** Keeps what lies outside all brackets, from the last blank before the parameters on. What precedes that blank is the return type. */
    private static String withoutSignature(String symbol) {
        StringBuilder name = new StringBuilder();
        Matcher kept = KEPT_WHOLE.matcher(symbol).useTransparentBounds(true);
        int depth = 0;
        boolean hasParameters = false;
        for (int at = 0; at < symbol.length(); at++) {
            char next = symbol.charAt(at);
            if (kept.region(at, symbol.length()).lookingAt()) {
                name.append(depth == 0 ? kept.group() : "");
                at = kept.end() - 1;
            } else if (next == '(' || next == '<') {
                hasParameters |= depth == 0 && next == '(';
                depth++;
            } else if (next == ')' || next == '>') {
                depth--;
            } else if (depth == 0 && next != ' ') {
                name.append(next);
            } else if (depth == 0
                    && !hasParameters
                    && symbol.indexOf('(', at) > at + 1
                    && symbol.charAt(at + 1) != '<') {
                name.setLength(0);
            }
        }
        return depth == 0 ? name.toString() : symbol;
    }

    /** The same definitions with short names. Functions that would then share a name, as overloads do, keep their signatures. */
    public static Definitions shortened(Definitions trace) {
        Int2ObjectSortedMap<Labels.EventType> types =
                new Int2ObjectAVLTreeMap<>(trace.labels().types());
        // The types of one section of a .pcf share their values, which can be many.
        IdentityHashMap<Long2ObjectMap<String>, Long2ObjectMap<String>> known = new IdentityHashMap<>();
        types.replaceAll((type, labels) -> trace.roles().of(type).holds() == Reference.FUNCTION
                ? new Labels.EventType(labels.label(), known.computeIfAbsent(labels.values(), FunctionNames::shortened))
                : labels);
        return new Definitions(
                trace.header(),
                new Labels(trace.labels().states(), trace.labels().colours(), types),
                trace.rowNames(),
                trace.roles(),
                trace.recorded());
    }

    private static Long2ObjectMap<String> shortened(Long2ObjectMap<String> labels) {
        Long2ObjectMap<String> names = new Long2ObjectOpenHashMap<>();
        Map<String, Set<String>> labelsByName = new HashMap<>();
        labels.forEach((id, label) -> {
            names.put(id, shortName(label));
            labelsByName
                    .computeIfAbsent(names.get(id), unused -> new HashSet<>())
                    .add(label);
        });
        labels.forEach((id, label) -> {
            if (labelsByName.get(names.get(id)).size() > 1) {
                names.put(id, label);
            }
        });
        return names;
    }
}
