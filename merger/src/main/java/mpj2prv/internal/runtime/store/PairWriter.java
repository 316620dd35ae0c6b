package mpj2prv.internal.runtime.store;

import java.util.Arrays;
import mpj2prv.internal.runtime.bytes.Bytes;
import mpj2prv.internal.runtime.bytes.Unchecked;
import mpj2prv.internal.runtime.threads.Budget;

/**
 * Packs a stream of pairs of numbers into a chain, for a log that is only ever read from its start. A pair is a byte with
 * the two lengths, and then the two numbers without their leading zero bytes. So the caller should write differences that are
 * small and not negative. Unlike a {@link TupleWriter} it has no loop over columns, and a record may have any number of pairs.
 */
public final class PairWriter {
    private static final int ROOM_FOR_PAIR = 1 + 2 * Long.BYTES;
    private static final int FIRST_BUFFER_BYTES = 256;
    private static final byte[] NO_BUFFER = {};

    private final int blockBytes;
    private Chain chain;
    private long stamp;
    private byte[] buffer = NO_BUFFER;
    private int filled;

    public PairWriter(Chain chain, int blockBytes) {
        this.chain = chain;
        this.blockBytes = blockBytes;
    }

    public void add(long first, long second) {
        if (buffer.length - filled < ROOM_FOR_PAIR) {
            makeRoom();
        }
        byte[] out = buffer;
        long at = filled;
        int firstLength = Bytes.packedLength(first);
        int secondLength = Bytes.packedLength(second);
        filled += 1 + firstLength + secondLength;
        Unchecked.putByte(out, at, firstLength | secondLength << 4);
        Unchecked.putLong(out, at + 1, first);
        Unchecked.putLong(out, at + 1 + firstLength, second);
    }

    /** The buffer grows on demand, because most of a rank's many writers get few pairs. */
    private void makeRoom() {
        if (buffer.length < blockBytes) {
            buffer = Arrays.copyOf(
                    buffer,
                    Budget.clamp(4L * buffer.length, FIRST_BUFFER_BYTES, Math.max(FIRST_BUFFER_BYTES, blockBytes)));
        } else {
            store();
        }
    }

    private void store() {
        if (filled > 0) {
            chain.append(buffer, 0, filled, stamp);
        }
        filled = 0;
    }

    /** Ends the block, and goes on in that chain with the same buffer. The blocks bear this stamp from then on. */
    public void continueIn(Chain next, long itsStamp) {
        store();
        chain = next;
        stamp = itsStamp;
    }

    /** Puts what is buffered into the chain, and gives the buffer up. */
    public Chain blocks() {
        if (buffer.length > 0) {
            store();
            buffer = NO_BUFFER;
        }
        return chain;
    }
}
