package mpj2prv.internal.runtime.ranks;

import java.util.function.BooleanSupplier;
import java.util.zip.CRC32C;
import mpj2prv.internal.runtime.bytes.Bytes;
import mpj2prv.internal.runtime.bytes.Packer;
import mpj2prv.internal.runtime.diagnostics.Failure;

/**
 * Swaps payloads of any size with a peer, as frames of: CRC32C of the rest, sequence number, bytes still to come,
 * data. Both sides send one frame and then wait for the other's, so a rank never has more than one in flight.
 */
final class CheckedLink {
    private static final int SEQUENCE_OFFSET = 4;
    private static final int REMAINING_OFFSET = 8;
    private static final int HEADER_BYTES = 12;

    private final Link link;
    private final int[] sequences;
    private final byte[] outgoing = new byte[Link.FRAME_BYTES];
    private final byte[] incoming = new byte[Link.FRAME_BYTES];
    private long sentBytes;
    private long sentFrames;

    CheckedLink(Link link) {
        this.link = link;
        sequences = new int[link.size()];
    }

    long sentFrames() {
        return sentFrames;
    }

    long sentBytes() {
        return sentBytes;
    }

    /** Sends {@code payload} and appends the peer's to {@code reply}. */
    void swap(int peer, Packer payload, Packer reply, BooleanSupplier chore) {
        int sent = 0;
        int expected;
        do {
            int length = Math.min(payload.size() - sent, Link.FRAME_BYTES - HEADER_BYTES);
            System.arraycopy(payload.array(), sent, outgoing, HEADER_BYTES, length);
            sent += length;
            Bytes.putInt(outgoing, SEQUENCE_OFFSET, sequences[peer]);
            Bytes.putInt(outgoing, REMAINING_OFFSET, payload.size() - sent);
            Bytes.putInt(outgoing, 0, checksum(outgoing, HEADER_BYTES + length));
            int received = link.swap(peer, outgoing, HEADER_BYTES + length, incoming, chore);
            sentFrames++;
            verify(peer, received);
            expected = Bytes.getInt(incoming, REMAINING_OFFSET);
            reply.reserve(received + expected);
            reply.append(incoming, HEADER_BYTES, received - HEADER_BYTES);
        } while (sent < payload.size() || expected > 0);
        sentBytes += sent;
    }

    private void verify(int peer, int length) {
        int sequence = sequences[peer]++;
        String fault;
        if (length < HEADER_BYTES || Bytes.getInt(incoming, 0) != checksum(incoming, length)) {
            fault = "its checksum differs";
        } else if (Bytes.getInt(incoming, SEQUENCE_OFFSET) != sequence) {
            fault = "it bears the number " + Bytes.getInt(incoming, SEQUENCE_OFFSET);
        } else {
            return;
        }
        throw new Failure("message " + sequence + " from rank " + peer + " to rank " + link.rank()
                + " was damaged on the way (" + fault + "); check the network between them and merge again");
    }

    private static int checksum(byte[] frame, int length) {
        CRC32C crc = new CRC32C();
        crc.update(frame, SEQUENCE_OFFSET, length - SEQUENCE_OFFSET);
        return (int) crc.getValue();
    }
}
