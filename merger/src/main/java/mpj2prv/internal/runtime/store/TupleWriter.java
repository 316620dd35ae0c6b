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
        int start = filled;
        int at = start + controlBytes(last.length);
        for (int column = 0; column < last.length; column += 2) {
            int second = Math.min(column + 1, last.length - 1);
            long change = Bytes.zigzag(tuple[column] - last[column]);
            last[column] = tuple[column];
            // A last column without a partner is taken twice, and its second change is 0.
            long secondChange = Bytes.zigzag(tuple[second] - last[second]);
            last[second] = tuple[second];
            int length = Bytes.packedLength(change);
            int secondLength = Bytes.packedLength(secondChange);
            Unchecked.putLong(out, at, change);
            Unchecked.putLong(out, at + length, secondChange);
            Unchecked.putByte(out, start + (column >> 1), length | secondLength << 4);
            at += length + secondLength;
        }
        filled = at;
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
