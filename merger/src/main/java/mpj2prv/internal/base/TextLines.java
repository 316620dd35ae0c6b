package mpj2prv.internal.base;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.file.Path;

/** Reads the small text files of a run as people save them: any line ends, a byte-order mark, blank lines. */
public final class TextLines {
    /** Receives each line that is not blank, stripped, with its number from 1. */
    public interface Visitor {
        void line(String text, int number);
    }

    private static final char BYTE_ORDER_MARK = 0xFEFF;

    private TextLines() {}

    public static void read(Path file, Visitor visitor) {
        try (Reader reader = new InputStreamReader(new FileInputStream(file.toFile()), UTF_8)) {
            // BufferedReader.readLine would take a damaged file without line ends into memory whole.
            StringBuilder line = new StringBuilder();
            char[] chunk = new char[512];
            int number = 1;
            char previous = 0;
            for (int filled; (filled = reader.read(chunk)) > 0; ) {
                for (int i = 0; i < filled; previous = chunk[i++]) {
                    char c = chunk[i];
                    if (c == '\r' || (c == '\n' && previous != '\r')) {
                        deliver(line, number++, visitor);
                    } else if (c != '\n' && c != BYTE_ORDER_MARK) {
                        line.append(c);
                    }
                }
                if (line.length() > Limits.LINE_CHARACTERS) {
                    throw Failure.atLine(
                            file,
                            number,
                            "the line is longer than the limit of " + Limits.LINE_CHARACTERS + " characters",
                            "check that this is the right file");
                }
            }
            deliver(line, number, visitor);
        } catch (IOException e) {
            throw Failure.reading(file, e);
        }
    }

    private static void deliver(StringBuilder line, int number, Visitor visitor) {
        String text = line.toString().strip();
        line.setLength(0);
        if (!text.isEmpty()) {
            visitor.line(text, number);
        }
    }
}
