package mpj2prv.internal.runtime.store;

import java.util.Arrays;
import mpj2prv.internal.runtime.bytes.Bytes;
import mpj2prv.internal.runtime.bytes.Unchecked;
import mpj2prv.internal.runtime.threads.Budget;

/**
 * Packs tuples of numbers into a chain. A tuple is four bits of length per column, then each column's
 * difference from the tuple before. Every block starts afresh.
 */
public final class TupleWriter {

    private final Chain chain;
    private final int blockBytes;
    private final long[] previous;
    private byte[] buffer = new byte[0];
    private int filled;
    private long stamp;

    public TupleWriter(Chain chain, int width, int blockBytes) {
        this.chain = chain;
        this.blockBytes = Math.max(blockBytes, roomFor(width));
        previous = new long[width];
    }

    static int controlBytes(int width) {
        return (width + 1) / 2;
    }

    /** The most that a tuple takes, with room for its last column to be written as a whole long. */
    private static int roomFor(int width) {
        return controlBytes(width) + (width + 1) * Long.BYTES;
    }

    public void add(long[] tuple) {
        long[] last = previous;
        if (buffer.length - filled < roomFor(last.length)) {
            makeRoom();
        }
        byte[] out = buffer;
        long control = filled;
        long at = control + controlBytes(last.length);
        int column = 0;
        for (; column < last.length - 1; column += 2) {
            int length = putChange(out, at, tuple, last, column);
            int secondLength = putChange(out, at + length, tuple, last, column + 1);
            Unchecked.putByte(out, control++, length | secondLength << 4);
            at += length + secondLength;
        }
        if (column < last.length) {
            int length = putChange(out, at, tuple, last, column);
            Unchecked.putByte(out, control, length);
            at += length;
        }
        filled = (int) at;
    }

    private static int putChange(byte[] out, long at, long[] tuple, long[] last, int column) {
        long value = tuple[column];
        long change = Bytes.zigzag(value - last[column]);
        last[column] = value;
        Unchecked.putLong(out, at, change);
        return Bytes.packedLength(change);
    }

    /** The buffer grows on demand, because most of a rank's many writers get few tuples. */
    private void makeRoom() {
        if (buffer.length < blockBytes) {
            buffer = Arrays.copyOf(
                    buffer,
                    Budget.clamp(
                            4L * buffer.length,
                            Math.min(blockBytes, Math.max(1024, 2 * roomFor(previous.length))),
                            blockBytes));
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
