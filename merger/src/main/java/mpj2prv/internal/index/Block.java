package mpj2prv.internal.index;

import mpj2prv.internal.base.Packer;
import mpj2prv.internal.base.Unpacker;

/** Where a block lies in the index file, and how many rows it holds if it is a table. */
record Block(long offset, int bytes, int rows) {
    static final Block NONE = new Block(0, 0, 0);

    static Block unpack(Unpacker in) {
        return new Block(in.getLong(), in.getInt(), in.getInt());
    }

    void pack(Packer out) {
        out.putLong(offset).putInt(bytes).putInt(rows);
    }

    boolean exists() {
        return bytes > 0;
    }
}
