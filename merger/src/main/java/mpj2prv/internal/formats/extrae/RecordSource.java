package mpj2prv.internal.formats.extrae;

import java.nio.ByteBuffer;

/** Where a cursor gets its bytes. */
public interface RecordSource {
    /** Fills the buffer with whole records from its start, and returns their length: 0 at the end. */
    int fill(ByteBuffer buffer);

    void close();
}
