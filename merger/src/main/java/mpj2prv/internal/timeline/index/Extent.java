package mpj2prv.internal.timeline.index;

import java.io.Serializable;
import mpj2prv.internal.runtime.bytes.Packer;
import mpj2prv.internal.runtime.bytes.Unpacker;

/**
 * Where a block lies in the index file, and how many rows it holds if it is a table. Each rank writes one part of the
 * file, so an offset is the part's number and, in the low bits, the bytes since that part's start.
 */
record Extent(long offset, int bytes, int rows) implements Serializable {
    static final Extent NONE = new Extent(0, 0, 0);
    static final int BITS_WITHIN_PART = 48;

    static Extent unpack(Unpacker in) {
        return new Extent(in.getLong(), in.getInt(), in.getInt());
    }

    void pack(Packer out) {
        out.putLong(offset).putInt(bytes).putInt(rows);
    }

    boolean exists() {
        return bytes > 0;
    }
}
