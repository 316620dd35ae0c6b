package mpj2prv.internal.formats.paraver;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import mpj2prv.internal.runtime.ranks.Ranks;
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

    /** Each rank spells out a share, and rank 0 gets the whole. All ranks call this together. */
    public static String text(RowNames names, Ranks ranks) {
        StringBuilder text = new StringBuilder();
        for (Map.Entry<String, RowNames.Level> level : names.levels().entrySet()) {
            text.append(text.isEmpty() ? "" : "\n").append("LEVEL ").append(level.getKey());
            text.append(" SIZE ").append(level.getValue().names().size()).append('\n');
            List<String> all = level.getValue().names();
            long count = all.size();
            StringBuilder own = new StringBuilder();
            for (long i = count * ranks.rank() / ranks.size(); i < count * (ranks.rank() + 1) / ranks.size(); i++) {
                own.append(all.get((int) i)).append('\n');
            }
            ranks.collect(own).forEach(text::append);
        }
        return text.toString();
    }
}
