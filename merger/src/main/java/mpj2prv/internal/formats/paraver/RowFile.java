package mpj2prv.internal.formats.paraver;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import mpj2prv.internal.trace.RowNames;

/** Reads and writes the {@code .row}. */
public final class RowFile {
    private final RowNames names = new RowNames();
    private final Pattern heading = Pattern.compile("LEVEL\\s+(\\w+)\\s+SIZE\\s+(\\d{1,9})");
    private List<String> current = new ArrayList<>();

    /** Takes the next line that is not blank. */
    public void readLine(String text) {
        Matcher level = heading.matcher(text);
        if (level.matches()) {
            current = new ArrayList<>();
            names.add(level.group(1), new RowNames.Level(Integer.parseInt(level.group(2)), current));
        } else {
            current.add(text);
        }
    }

    public RowNames names() {
        return names;
    }

    public static String text(RowNames names) {
        StringBuilder text = new StringBuilder();
        for (Map.Entry<String, RowNames.Level> level : names.levels().entrySet()) {
            text.append(text.isEmpty() ? "" : "\n").append("LEVEL ").append(level.getKey());
            text.append(" SIZE ").append(level.getValue().names().size()).append('\n');
            for (String name : level.getValue().names()) {
                text.append(name).append('\n');
            }
        }
        return text.toString();
    }
}
