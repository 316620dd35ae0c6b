package mpj2prv.internal.timeline.index;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.concurrent.TimeUnit;
import java.util.zip.CRC32C;
import mpj2prv.internal.runtime.diagnostics.Failure;

/** Tells one state of a trace file from another without reading it all. */
record Stamp(long bytes, long modifiedNanos, int checksumOfEnds) {
    /** For a trace that is no file. */
    static final Stamp NONE = new Stamp(0, 0, 0);

    private static final int END_BYTES = 1 << 16;

    static Stamp of(Path trace) {
        try (InputStream in = Files.newInputStream(trace)) {
            BasicFileAttributes file = Files.readAttributes(trace, BasicFileAttributes.class);
            CRC32C crc = new CRC32C();
            crc.update(in.readNBytes(END_BYTES));
            in.skipNBytes(Math.max(0, file.size() - 2 * END_BYTES));
            crc.update(in.readNBytes(END_BYTES));
            return new Stamp(file.size(), file.lastModifiedTime().to(TimeUnit.NANOSECONDS), (int) crc.getValue());
        } catch (IOException e) {
            throw Failure.reading(trace, e);
        }
    }
}
