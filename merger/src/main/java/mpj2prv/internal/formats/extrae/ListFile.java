package mpj2prv.internal.formats.extrae;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import mpj2prv.internal.runtime.bytes.ByteText;
import mpj2prv.internal.runtime.text.TextLines;

/** A {@code .mpits} file: lines of {@code PATH [on HOST] [named THREAD]}, with {@code --} between applications. */
public final class ListFile {
    public static final String EXTENSION = ".mpits";
    private static final String RECORDS = ".mpit";
    private static final String NAMED = " named";
    private static final String ON = " on ";

    /** {@code host} and the {@link ByteText} {@code threadName} may be empty. */
    public record Entry(String path, String host, String threadName) {}

    /** Those that are not blank, stripped. */
    public final List<String> lines = new ArrayList<>();

    /** Of each of them in the file. */
    public final IntArrayList numbers = new IntArrayList();

    public ListFile(Path file) {
        TextLines.read(file, (text, number) -> {
            lines.add(text);
            numbers.add(number);
        });
    }

    public boolean namesAnyFile() {
        for (String line : lines) {
            if (entryOf(line).isPresent()) {
                return true;
            }
        }
        return false;
    }

    public static boolean separatesApplications(String line) {
        return line.startsWith("--");
    }

    public static Optional<Entry> entryOf(String text) {
        if (separatesApplications(text)) {
            return Optional.empty();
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
                return Optional.of(new Entry(
                        ByteText.toFileName(text.substring(0, end)), ByteText.toFileName(host.strip()), name.strip()));
            }
        }
        return Optional.empty();
    }
}
