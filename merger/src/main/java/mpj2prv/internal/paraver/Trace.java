package mpj2prv.internal.paraver;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.UnaryOperator;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import mpj2prv.internal.base.ByteText;
import mpj2prv.internal.base.Failure;

/** A {@code .prv} or {@code .prv.gz} file with the {@code .pcf} and {@code .row} beside it. Immutable. */
public final class Trace {
    /** Hears of each line that is no valid record. */
    public interface Faults {
        void malformed(long line, String cause);
    }

    private static final int GZIP_BUFFER_BYTES = 1 << 16;

    private final Path path;
    private final Header header;
    private final long bodyOffset;
    private final long headerLines;
    private final Labels labels;
    private final RowNames rowNames;

    private Trace(Path path, HeaderReader reader, UnaryOperator<String> decoding) throws IOException {
        this.path = path;
        header = reader.read();
        bodyOffset = reader.bodyOffset();
        headerLines = reader.lines();
        labels = new Labels(beside(".pcf"), decoding);
        rowNames = new RowNames(beside(".row"), decoding);
    }

    /** Reads everything but the records. */
    public static Trace open(Path path) {
        return open(path, ByteText::decode);
    }

    /** The same, but labels and names stay {@link ByteText}, so that none are equal that differ in a byte. */
    public static Trace openUndecoded(Path path) {
        return open(path, UnaryOperator.identity());
    }

    private static Trace open(Path path, UnaryOperator<String> decoding) {
        if (Files.exists(path) && !Files.isRegularFile(path)) {
            throw Failure.in(path, "not a regular file", "give the .prv or .prv.gz file of a merged trace");
        }
        try (InputStream in = new BufferedInputStream(text(path))) {
            return new Trace(path, new HeaderReader(path, in), decoding);
        } catch (IOException e) {
            throw failure(path, e);
        }
    }

    public Path path() {
        return path;
    }

    public Header header() {
        return header;
    }

    public Labels labels() {
        return labels;
    }

    public RowNames rowNames() {
        return rowNames;
    }

    /** The file of the same name with another ending, such as {@code .pcf}. It need not exist. */
    public Path beside(String ending) {
        return Path.of(path.toString().replaceFirst("(\\.prv)?(\\.gz)?$", "") + ending);
    }

    /**
     * Parses the records on several threads and hands them over a batch at a time, in file order, which need not be
     * the order of time. Calls never overlap and each sees what the earlier ones did, so {@code visitor} needs no
     * locks. A malformed line, or one that names a thread which the header lacks, is a {@link Failure}.
     */
    public void read(int threads, Consumer<Records> visitor) {
        read(threads, visitor, (line, cause) -> {
            throw Failure.atLine(path, line, cause, "`mpj2prv check` lists all faults of the trace");
        });
    }

    /** The same, but malformed lines go to {@code faults} in their turn, and reading goes on. */
    public void read(int threads, Consumer<Records> visitor, Faults faults) {
        read(threads, visitor, faults, new OpenStates(this));
    }

    void read(int threads, Consumer<Records> visitor, Faults faults, LongSupplier openEnds) {
        try (InputStream in = text(path)) {
            in.skipNBytes(bodyOffset);
            new BodyReader(path, in, header, headerLines, openEnds).run(threads, visitor, faults);
        } catch (IOException e) {
            throw failure(path, e);
        }
    }

    private static InputStream text(Path path) throws IOException {
        InputStream in = Files.newInputStream(path);
        try {
            return path.toString().endsWith(".gz") ? new GZIPInputStream(in, GZIP_BUFFER_BYTES) : in;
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
