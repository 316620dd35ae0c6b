package mpj2prv.internal.paraver;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import mpj2prv.internal.base.TextLines;

/** The names of CPUs, nodes and threads in a {@code .row}. */
public final class RowNames {
    /** The names under one heading, and how many the heading promises. */
    public record Level(int announced, List<String> names) {}

    private static final Pattern HEADING = Pattern.compile("LEVEL\\s+(\\w+)\\s+SIZE\\s+(\\d{1,9})");

    private final Map<String, Level> levels = new LinkedHashMap<>();
    private List<String> current = new ArrayList<>();

    /** A missing file gives no names. */
    RowNames(Path file, UnaryOperator<String> decoding) {
        if (Files.exists(file)) {
            TextLines.read(file, (text, number) -> readLine(decoding.apply(text)));
        }
    }

    private void readLine(String text) {
        Matcher heading = HEADING.matcher(text);
        if (heading.matches()) {
            current = new ArrayList<>();
            levels.put(
                    heading.group(1),
                    new Level(Integer.parseInt(heading.group(2)), Collections.unmodifiableList(current)));
        } else {
            current.add(text);
        }
    }

    /** By the word after {@code LEVEL}, such as {@code THREAD}, in file order. */
    public Map<String, Level> levels() {
        return Collections.unmodifiableMap(levels);
    }

    public Optional<String> thread(int index) {
        return name("THREAD", index);
    }

    public Optional<String> node(int index) {
        return name("NODE", index);
    }

    private Optional<String> name(String level, int index) {
        List<String> names = levels.containsKey(level) ? levels.get(level).names() : List.of();
        return index >= 0 && index < names.size() ? Optional.of(names.get(index)) : Optional.empty();
    }
}
