package mpj2prv.internal.formats.output;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import mpj2prv.internal.runtime.bytes.ByteText;

/** The kinds of file that mpj2prv writes, and how an earlier one of each kind is recognised. */
public final class OutputKind {
    public static final OutputKind TRACE = of("a Paraver trace", "\\x1f\\x8b|.{0,64}#Paraver");
    public static final OutputKind LABELS = of("the labels of a trace", "\\s*DEFAULT_OPTIONS");
    public static final OutputKind ROW_NAMES = of("the row names of a trace", "\\s*LEVEL\\s+\\w+\\s+SIZE");
    public static final OutputKind STATISTICS = of("an earlier -stats", "\\{\\s*\"ranks\": \\[\\s*\\{\\s*\"host\"");
    public static final OutputKind OF_CONFIGURATION = of(
            "a table or a timeline of paramedir",
            "([^\\t\\n]*\\n)?\\t([^\\n]*\\t)?(\\n|[^\\n]*$)|([\\d.]*\\t){2,3}-?[\\d.]+\\n");
    public static final OutputKind INDEX = of("an index", "MPJ2PRVI");
    public static final OutputKind PAGE = of("a page of mpj2prv", "<!doctype html>.*<title>mpj2prv</title>");

    /** The first packet opens sequence 2. The compressed file names us in gzip's comment. */
    public static final OutputKind PERFETTO =
            of("a Perfetto trace of mpj2prv", "\\x0a\\x04\\x50\\x02\\x68\\x01|\\x1f\\x8b.{8}mpj2prv");

    /** A drawing program that saves the figure again changes these lines, so an edited figure is not replaced. */
    public static final OutputKind SVG = of(
            "a figure of mpj2prv",
            "<\\?xml [^>]*>\\s<svg [^>]* width='1000' [^>]* font-family='Liberation Sans,[^>]*>\\s<rect x='0.00'");

    /** A figure is 2,000 pixels wide, in 8-bit RGB, and its data follows the header at once, in chunks of 32 KiB. */
    public static final OutputKind PNG = of(
            "a figure of mpj2prv",
            "\\x89PNG.{8}IHDR\\x00\\x00\\x07\\xd0.{4}\\x08\\x02\\x00\\x00\\x00.{4}\\x00\\x00([\\x00-\\x7f].|\\x80\\x00)IDAT\\x78\\x5e");

    /** A folder, which is recognised by all that it holds. */
    public static final OutputKind PARQUET = of("a folder of mpj2prv's tables", "PAR1");

    private static final int SAMPLE_BYTES = 1 << 14;
    private static final String PARQUET_PART = "[a-z]+/part-\\d+-\\d+\\.parquet";

    // As a record, this would spend some hundredths of a second on its first comparison, at the start of each merge and
    // export.
    private final String description;
    private final Pattern opening;

    private OutputKind(String description, Pattern opening) {
        this.description = description;
        this.opening = opening;
    }

    public String description() {
        return description;
    }

    /** {@code opening} is a regular expression for the file's first bytes. */
    public static OutputKind of(String description, String opening) {
        return new OutputKind(description, Pattern.compile(opening, Pattern.DOTALL));
    }

    /**
     * Whether an existing file is of this kind. An empty file, such as one from mktemp, has nothing to lose and counts.
     */
    public boolean describes(Path path) throws IOException {
        if (equals(PARQUET)) {
            return Files.isDirectory(path) && foreignFileIn(path).isEmpty();
        }
        return Files.isRegularFile(path)
                && (Files.size(path) == 0 || opening.matcher(sample(path, 0)).lookingAt());
    }

    /** Replacing a folder of tables deletes all that it holds, so each file must be a part that mpj2prv wrote. */
    static Optional<Path> foreignFileIn(Path tables) throws IOException {
        try (Stream<Path> files = Files.walk(tables)) {
            for (Path file : files.toList()) {
                boolean ours = Files.isDirectory(file, LinkOption.NOFOLLOW_LINKS)
                        || (Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)
                                && tables.relativize(file).toString().matches(PARQUET_PART)
                                && sample(file, Files.size(file) - SAMPLE_BYTES).contains("mpj2prv.schema"));
                if (!ours) {
                    return Optional.of(tables.relativize(file));
                }
            }
            return Optional.empty();
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    private static String sample(Path file, long from) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            in.skipNBytes(from);
            return new String(in.readNBytes(SAMPLE_BYTES), ByteText.CHARSET);
        }
    }
}
