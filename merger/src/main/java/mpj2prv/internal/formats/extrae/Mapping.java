package mpj2prv.internal.formats.extrae;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import mpj2prv.internal.runtime.diagnostics.Anomaly;
import mpj2prv.internal.runtime.diagnostics.Tally;
import mpj2prv.internal.runtime.text.TextLines;

/** Code of one file in a task's address space. */
public record Mapping(long start, long end, long offset, String path) {
    /** Reads the executable mappings of a copy of {@code /proc/self/maps}. */
    public static List<Mapping> read(Path file, Tally tally) {
        List<Mapping> mappings = new ArrayList<>();
        TextLines.read(file, (text, number) -> {
            String[] fields = text.split(" ", 6);
            try {
                String path = fields.length < 6 ? "" : fields[5].strip();
                if (fields[1].indexOf('x') >= 0 && !path.isEmpty() && !path.startsWith("[")) {
                    mappings.add(of(fields[0], fields[2], path));
                }
            } catch (NumberFormatException | IndexOutOfBoundsException e) {
                tally.count(Anomaly.UNREADABLE_LINE, file + ", line " + number);
            }
        });
        return mappings;
    }

    static Mapping of(String range, String offset, String path) {
        int dash = range.indexOf('-');
        return new Mapping(hex(range.substring(0, dash)), hex(range.substring(dash + 1)), hex(offset), path);
    }

    static long hex(String digits) {
        return Long.parseUnsignedLong(digits.startsWith("0x") ? digits.substring(2) : digits, 16);
    }

    public boolean contains(long address) {
        return Long.compareUnsigned(address - start, end - start) < 0;
    }
}
