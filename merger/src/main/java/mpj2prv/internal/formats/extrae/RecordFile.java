package mpj2prv.internal.formats.extrae;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import mpj2prv.internal.runtime.diagnostics.Failure;

/** A file of records, and the size it had when the merge was planned. */
public record RecordFile(Path path, long bytes, RecordFormat format) {
    private static final int SCAN_BUFFER_BYTES = 1 << 15;

    public static long sizeOf(Path path) {
        try {
            BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
            if (!attributes.isRegularFile()) {
                throw Failure.in(path, "it is not a regular file", "check the path");
            }
            return attributes.size();
        } catch (IOException e) {
            throw Failure.reading(path, e);
        }
    }

    public long records() {
        return bytes / format.recordBytes();
    }

    /** A cursor with a buffer of its own, for a look at the file outside translation. */
    public RecordCursor scan(long origin) {
        return scan(origin, 0, (int) Math.min(SCAN_BUFFER_BYTES, bytes));
    }

    public RecordCursor scan(long origin, long firstRecord, int bufferBytes) {
        ByteBuffer buffer = ByteBuffer.allocate(Math.max(bufferBytes, format.recordBytes()));
        return new RecordCursor(new FileSource(this, firstRecord), format, buffer, origin);
    }
}
