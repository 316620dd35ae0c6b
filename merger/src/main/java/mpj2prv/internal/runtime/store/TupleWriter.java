package mpj2prv.internal.runtime.store;

import java.util.Arrays;
import mpj2prv.internal.runtime.base.Budget;
import mpj2prv.internal.runtime.base.Bytes;
import mpj2prv.internal.runtime.base.Unchecked;

/**
 * Packs tuples of up to 16 numbers into a chain. A tuple is four bits of length per column, then each column's
 * difference from the tuple before. Every block starts afresh.
 */
public final class TupleWriter {
    public static final int MOST_COLUMNS = 16;

    private final Chain chain;
    private final int blockBytes;
    private final long[] previous;
    private byte[] buffer = new byte[0];
    private int filled;
    private long stamp;

    public TupleWriter(Chain chain, int width, int blockBytes) {
        this.chain = chain;
        this.blockBytes = blockBytes;
        previous = new long[width];
    }

    static int controlBytes(int width) {
        return (width + 1) / 2;
    }

    public void add(long[] tuple) {
        long[] last = previous;
        if (buffer.length - filled < (last.length + 2) * Long.BYTES) {
            makeRoom();
        }
        byte[] out = buffer;
        int start = filled;
        int at = start + controlBytes(last.length);
        long lengths = 0;
        for (int column = 0; column < last.length; column++) {
            long change = Bytes.zigzag(tuple[column] - last[column]);
            int length = Bytes.packedLength(change);
            last[column] = tuple[column];
            Unchecked.putLong(out, at, change);
            at += length;
            lengths |= (long) length << (4 * column);
        }
        for (int i = start, end = start + controlBytes(last.length); i != end; i++, lengths >>>= Byte.SIZE) {
            Unchecked.putByte(out, i, (int) lengths);
        }
        filled = at;
    }

    /** The buffer grows on demand, because most of a rank's many writers get few tuples. */
    private void makeRoom() {
        if (buffer.length < blockBytes) {
            buffer = Arrays.copyOf(buffer, Budget.clamp(4L * buffer.length, 1024, blockBytes));
        } else {
            flush();
        }
    }

    /** Starts a block that bears this stamp. Other blocks bear 0. */
    void startBlock(long itsStamp) {
        flush();
        stamp = itsStamp;
    }

    public void flush() {
        if (filled > 0) {
            chain.append(buffer, 0, filled, stamp);
            stamp = 0;
        }
        Arrays.fill(previous, 0);
        filled = 0;
    }
}
