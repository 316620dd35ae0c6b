package mpj2prv.internal.cfg.language;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import mpj2prv.internal.trace.Labels;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

/** The numbers and labels that a window's filter lists, by field. */
final class FilterLists {
    private static final String TYPE = "evt_type";
    private static final String VALUE = "evt_value";
    private static final String LABEL = "_label";
    private static final Pattern FIELD = Pattern.compile(
            "(?i)(evt_(?:type|value)(?:_label)?|from_obj|to_obj|(?:tag|size|bw)_msg)\\s+(\\d{1,9})(.*)");
    private static final Pattern QUOTED = Pattern.compile("\"(.*?)\"(?=\\s+\"|\\s*$)");

    private final Map<String, List<Double>> numbers = new HashMap<>();
    private final Map<String, List<String>> labels = new HashMap<>();
    private final Map<String, Setting> lines = new HashMap<>();

    void add(Setting setting) {
        Matcher parts = FIELD.matcher(setting.value());
        if (!parts.matches()) {
            throw setting.unexpected("a filter's field, a count and a list");
        }
        String field = parts.group(1).toLowerCase(Locale.ROOT);
        int count = Integer.parseInt(parts.group(2));
        lines.put(field, setting);
        if (field.endsWith(LABEL)) {
            List<String> quoted = QUOTED.matcher(parts.group(3))
                    .results()
                    .map(label -> StringUtils.normalizeSpace(label.group(1)))
                    .toList();
            if (quoted.size() != count) {
                throw setting.unexpected(count + " labels in quotes");
            }
            labels.computeIfAbsent(Strings.CS.removeEnd(field, LABEL), unused -> new ArrayList<>())
                    .addAll(quoted);
        } else {
            setting.part(parts.group(3))
                    .words(count)
                    .forEach(word -> numbers.computeIfAbsent(field, unused -> new ArrayList<>())
                            .add(word.number()));
        }
    }

    /** Labels pair with the numbers by position. */
    void validate() {
        labels.forEach((field, listed) -> {
            if (listed.size() != of(field).size()) {
                throw lines.get(field + LABEL)
                        .unexpected("a label for each of the " + of(field).size() + " numbers of " + field);
            }
        });
    }

    List<Double> of(String field) {
        return numbers.getOrDefault(field, List.of());
    }

    List<Double> types(Labels trace) {
        return resolve(
                TYPE,
                label -> trace.types()
                        .keySet()
                        .intStream()
                        .filter(type -> matches(label, trace.types().get(type).label()))
                        .limit(label.contains("*") ? Long.MAX_VALUE : 1)
                        .mapToDouble(type -> (double) Integer.toUnsignedLong(type)));
    }

    List<Double> values(Labels trace) {
        return resolve(
                VALUE,
                label -> trace.types().values().stream()
                        .flatMap(type -> type.values().long2ObjectEntrySet().stream())
                        .filter(value -> value.getValue().equals(label))
                        .mapToDouble(value -> (double) value.getLongKey())
                        .distinct()
                        .sorted());
    }

    /** A star stands for any text. The groups are atomic, so that many stars cannot make the search slow. */
    private static boolean matches(String pattern, String label) {
        String[] parts = pattern.split("\\*", -1);
        return label.matches(IntStream.range(0, parts.length)
                .mapToObj(i -> i == 0
                        ? Pattern.quote(parts[i])
                        : "(?>.*?" + Pattern.quote(parts[i]) + (i == parts.length - 1 ? "$)" : ")"))
                .collect(Collectors.joining()));
    }

    /** A label that the trace has replaces its number, since numbers differ between tracers. */
    private List<Double> resolve(String field, Function<String, DoubleStream> lookUp) {
        List<Double> resolved = new ArrayList<>();
        for (int i = 0; i < of(field).size(); i++) {
            String label = labels.containsKey(field) ? labels.get(field).get(i) : "";
            List<Double> found = label.isEmpty() || label.equals("Unknown")
                    ? List.of()
                    : lookUp.apply(label).boxed().toList();
            resolved.addAll(found.isEmpty() ? List.of(of(field).get(i)) : found);
        }
        return resolved;
    }
}
