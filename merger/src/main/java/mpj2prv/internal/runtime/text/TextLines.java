package mpj2prv.internal.runtime.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import mpj2prv.internal.runtime.bytes.ByteText;
import mpj2prv.internal.runtime.bytes.Packer;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.diagnostics.Limits;
import mpj2prv.internal.runtime.os.Folders;

/** Reads the small text files of a run as people save them: any line ends, a byte-order mark, blank lines. */
public final class TextLines {
    /** Receives each line that is not blank, as stripped {@link ByteText}, with its number from 1. */
    public interface Visitor {
        void line(String text, int number);
    }

    private static final String BYTE_ORDER_MARK = "\u00EF\u00BB\u00BF";
    private static final int MOST_BYTES_PER_CHARACTER = 3;

    private TextLines() {}

    public static void read(Path file, Visitor visitor) {
        Folders.refuseSpecialFile(file);
        try (InputStream in = new FileInputStream(file.toFile())) {
            // BufferedReader.readLine would take a damaged file without line ends into memory whole.
            Packer line = new Packer();
            byte[] chunk = new byte[1024];
            int number = 1;
            byte previous = 0;
            for (int filled; (filled = in.read(chunk)) > 0; ) {
                int from = 0;
                for (int i = 0; i < filled; previous = chunk[i++]) {
                    if (chunk[i] == '\r' || (chunk[i] == '\n' && previous != '\r')) {
                        deliver(file, line.append(chunk, from, i - from), number++, visitor);
                        from = i + 1;
                    }
                }
                checkLength(
                        file, number, line.append(chunk, from, filled - from).size() / MOST_BYTES_PER_CHARACTER);
            }
            deliver(file, line, number, visitor);
        } catch (IOException e) {
            throw Failure.reading(file, e);
        }
    }

    private static void checkLength(Path file, int number, int characters) {
        if (characters > Limits.LINE_CHARACTERS) {
            throw Failure.atLine(
                    file,
                    number,
                    "the line is longer than the limit of " + Limits.LINE_CHARACTERS + " characters",
                    "check that this is the right file");
        }
    }

    private static void deliver(Path file, Packer line, int number, Visitor visitor) {
        String text = new String(line.array(), 0, line.size(), ByteText.CHARSET)
                .replace(BYTE_ORDER_MARK, "")
                .strip();
        if (text.length() > Limits.LINE_CHARACTERS) {
            checkLength(file, number, new String(text.getBytes(ByteText.CHARSET), UTF_8).length());
        }
        line.resize(0);
        if (!text.isEmpty()) {
            visitor.line(text, number);
        }
    }
}
