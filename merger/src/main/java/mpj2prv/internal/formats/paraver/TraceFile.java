package mpj2prv.internal.formats.paraver;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import mpj2prv.internal.formats.gzip.MemberSpan;
import mpj2prv.internal.runtime.bytes.ByteText;
import mpj2prv.internal.runtime.bytes.Packer;
import mpj2prv.internal.runtime.diagnostics.Anomaly;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.diagnostics.Tally;
import mpj2prv.internal.runtime.text.TextLines;
import mpj2prv.internal.trace.Definitions;
import mpj2prv.internal.trace.Fold;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.Roles;
import mpj2prv.internal.trace.Span;

/** A {@code .prv} or {@code .prv.gz} file with the {@code .pcf} and {@code .row} beside it. Immutable. */
public final class TraceFile {

    private static final int GZIP_BUFFER_BYTES = 1 << 16;

    private final Path path;
    private final FileHeader fileHeader;
    private final Definitions definitions;
    private final Tally labelProblems = new Tally();

    private TraceFile(
            Path path, FileHeader fileHeader, Roles roles, UnaryOperator<String> decoding, String extraLabels) {
        this.path = path;
        this.fileHeader = fileHeader;
        PcfReader labels = new PcfReader();
        RowFile rows = new RowFile();
        // Either file may be missing.
        if (Files.exists(beside(".pcf"))) {
            TextLines.read(beside(".pcf"), (text, number) -> labels.readLine(decode(text, ".pcf", number, decoding)));
        }
        labels.readText(extraLabels, decoding);
        if (Files.exists(beside(".row"))) {
            TextLines.read(beside(".row"), (text, number) -> rows.readLine(decode(text, ".row", number, decoding)));
        }
        definitions = new Definitions(fileHeader.header(), labels.labels(), rows.names(), roles, Span.ALL);
    }

    private String decode(String text, String ending, int line, UnaryOperator<String> decoding) {
        if (!ByteText.isUtf8(text)) {
            labelProblems.count(Anomaly.UNDECODABLE_LABEL, beside(ending) + ", line " + line);
        }
        return decoding.apply(text);
    }

    /** What matters only where the labels are shown, and not passed on as bytes. */
    public Tally labelProblems() {
        return labelProblems;
    }

    /** Whether the name is that of a Paraver trace. */
    public static boolean isNamed(Path path) {
        return path.toString().endsWith(".prv") || path.toString().endsWith(".prv.gz");
    }

    /** Reads everything but the records. */
    public static TraceFile open(Path path, Roles roles) {
        return open(path, roles, ByteText::decode, "");
    }

    /**
     * The same, with {@code decoding} applied to its {@link ByteText}, and as if the {@code .pcf} went on with {@code
     * extraLabels}.
     */
    public static TraceFile open(Path path, Roles roles, UnaryOperator<String> decoding, String extraLabels) {
        if (Files.exists(path) && !Files.isRegularFile(path)) {
            throw Failure.in(path, "not a regular file", "give the .prv or .prv.gz file of a merged trace");
        }
        try (InputStream in = new BufferedInputStream(text(path))) {
            TraceFile file = new TraceFile(path, new HeaderReader(path, in).read(), roles, decoding, extraLabels);
            // This refuses a file that was cut short, also where a kept index spares its reading.
            file.members();
            return file;
        } catch (IOException e) {
            throw failure(path, e);
        }
    }

    public Path path() {
        return path;
    }

    public FileHeader fileHeader() {
        return fileHeader;
    }

    public Definitions definitions() {
        return definitions;
    }

    public Header header() {
        return definitions.header();
    }

    /** The file of the same name with another ending, such as {@code .pcf}. It need not exist. */
    public Path beside(String ending) {
        return beside(path, ending);
    }

    public static Path beside(Path trace, String ending) {
        return Path.of(trace.toString().replaceFirst("(\\.prv)?(\\.gz)?$", "") + ending);
    }

    /** Parses the records in about the first {@code bytes} of the text, on this thread alone. It passes over malformed lines. */
    void readStart(int bytes, Fold fold) {
        RecordParser parser = RecordParser.ofLines(fileHeader);
        Packer text = new Packer();
        try (InputStream in = new BufferedInputStream(body())) {
            for (int left = bytes; left > 0; left -= GZIP_BUFFER_BYTES) {
                LineRanges.readLines(in, GZIP_BUFFER_BYTES, text);
                fold.accept(parser.parse(text, 0).records());
            }
        } catch (IOException e) {
            throw failure(path, e);
        }
    }

    boolean isCompressed() {
        return isCompressed(path);
    }

    private static boolean isCompressed(Path path) {
        return path.toString().endsWith(".gz");
    }

    /** Present for our own gzip. */
    Optional<MemberSpan> members() throws IOException {
        return isCompressed() ? MemberSpan.of(path) : Optional.empty();
    }

    /** Another tool's gzip does not say how much it holds. */
    public long leastTextBytes() {
        try {
            return members().map(MemberSpan::textBytes).orElse(Files.size(path));
        } catch (IOException e) {
            throw failure(path, e);
        }
    }

    /** Says that no record reaches the header's end time. */
    public static String endsEarly(long reach, long endTime) {
        return "the records end at " + reach + " of " + endTime + "; unless it was filtered, the file is cut short";
    }

    Failure faultAt(long line, String cause) {
        return Failure.atLine(path, line, cause, "`mpj2prv check` lists all faults of the trace");
    }

    /** The text of the records. */
    InputStream body() throws IOException {
        InputStream in = text(path);
        try {
            in.skipNBytes(fileHeader.bytes());
            return in;
        } catch (IOException e) {
            in.close();
            throw e;
        }
    }

    private static InputStream text(Path path) throws IOException {
        InputStream in = Files.newInputStream(path);
        try {
            return isCompressed(path) ? new GZIPInputStream(in, GZIP_BUFFER_BYTES) : in;
        } catch (IOException e) {
            in.close();
            throw e;
        }
    }

    static Failure failure(Path path, IOException cause) {
        return cause instanceof ZipException || cause instanceof EOFException
                ? Failure.in(
                        path,
                        "the compressed data is damaged or cut short (" + Failure.reason(cause) + ")",
                        "copy or merge the trace again")
                : Failure.reading(path, cause);
    }
}
