package mpj2prv.internal.formats.extrae;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import mpj2prv.internal.runtime.base.ByteText;
import mpj2prv.internal.runtime.base.TextLines;

/** A {@code .mpits} file: lines of {@code PATH [on HOST] [named THREAD]}, with {@code --} between applications. */
public final class ListFile {
    public static final String EXTENSION = ".mpits";
    private static final String RECORDS = ".mpit";
    private static final String NAMED = " named";
    private static final String ON = " on ";

    /** {@code host} and the {@link ByteText} {@code threadName} may be empty. {@code application} counts from 0 within the list. */
    public record Entry(String path, String host, String threadName, int application, int line) {}

    private final List<Entry> entries = new ArrayList<>();
    private final IntArrayList unreadableLines = new IntArrayList();
    private int application;

    public ListFile(Path file) {
        TextLines.read(file, this::add);
    }

    public List<Entry> entries() {
        return entries;
    }

    public IntList unreadableLines() {
        return unreadableLines;
    }

    private void add(String text, int number) {
        if (text.startsWith("--")) {
            application =
                    entries.isEmpty() ? 0 : entries.get(entries.size() - 1).application() + 1;
            return;
        }
        // Paths may hold spaces, so the path ends at the extension and not at the first space.
        for (int at = text.indexOf(RECORDS); at >= 0; at = text.indexOf(RECORDS, at + 1)) {
            int end = at + RECORDS.length();
            String rest = text.substring(end).replace('\t', ' ');
            String words = " " + rest.strip();
            if (rest.isEmpty() || (rest.charAt(0) == ' ' && (words.startsWith(NAMED) || words.startsWith(ON)))) {
                int named = words.indexOf(NAMED);
                String host = words.startsWith(ON)
                        ? words.substring(ON.length() - 1, named < 0 ? words.length() : named)
                        : "";
                String name = named < 0 ? "" : words.substring(named + NAMED.length());
                entries.add(new Entry(
                        ByteText.toFileName(text.substring(0, end)),
                        ByteText.toFileName(host.strip()),
                        name.strip(),
                        application,
                        number));
                return;
            }
        }
        unreadableLines.add(number);
    }
}
