package mpj2prv.internal.runtime.ranks;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.function.BooleanSupplier;
import java.util.function.IntFunction;
import java.util.zip.CRC32C;
import mpj2prv.internal.runtime.bytes.Bytes;
import mpj2prv.internal.runtime.bytes.Packer;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.threads.Budget;

/** Swaps payloads of any size with any number of peers at once, as frames of: CRC32C of the rest, sequence number, bytes still to come,
 * data. A rank sends each peer one frame and then waits for one from each. So the round trips to all peers overlap, and no more than
 * one frame is in flight to any of them. */
final class CheckedLink {
    private static final int SEQUENCE_OFFSET = 4;
    private static final int REMAINING_OFFSET = 8;
    private static final int HEADER_BYTES = 12;

    /** MPJ holds what is in flight outside the heap, so the frames get smaller as the peers get more. */
    private static final int BYTES_IN_FLIGHT = 4 << 20;

    private static final int LEAST_FRAME_BYTES = 1 << 14;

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

    /** Sends each peer its payload, and appends the peer's own to its reply. Payloads and replies are asked for by rank. */
    void swap(int[] peers, IntFunction<Packer> payloads, IntFunction<Packer> replies, BooleanSupplier chore) {
        int room = Integer.highestOneBit(
                        Budget.clamp(BYTES_IN_FLIGHT / Math.max(1, peers.length), LEAST_FRAME_BYTES, 1 << 20))
                - Link.HEADER_ROOM
                - HEADER_BYTES;
        IntArrayList unfinished = new IntArrayList(peers);
        for (long sent = 0; !unfinished.isEmpty(); sent += room) {
            for (int i = 0; i < unfinished.size(); i++) {
                send(unfinished.getInt(i), payloads.apply(unfinished.getInt(i)), sent, room);
            }
            int kept = 0;
            for (int i = 0; i < unfinished.size(); i++) {
                int peer = unfinished.getInt(i);
                if (receive(peer, replies.apply(peer), chore) > 0
                        || sent + room < payloads.apply(peer).size()) {
                    unfinished.set(kept++, peer);
                }
            }
            unfinished.size(kept);
            link.finishSends();
        }
    }

    private void send(int peer, Packer payload, long sent, int room) {
        int from = (int) Math.min(sent, payload.size());
        int length = Math.min(payload.size() - from, room);
        System.arraycopy(payload.array(), from, outgoing, HEADER_BYTES, length);
        Bytes.putInt(outgoing, SEQUENCE_OFFSET, sequences[peer]);
        Bytes.putInt(outgoing, REMAINING_OFFSET, payload.size() - from - length);
        Bytes.putInt(outgoing, 0, checksum(outgoing, HEADER_BYTES + length));
        link.send(peer, outgoing, HEADER_BYTES + length);
        sentFrames++;
        sentBytes += length;
    }

    /** Returns how many bytes are still to come. */
    private int receive(int peer, Packer reply, BooleanSupplier chore) {
        int received = link.receive(peer, incoming, chore);
        verify(peer, received);
        int expected = Bytes.getInt(incoming, REMAINING_OFFSET);
        reply.reserve(received + expected);
        reply.append(incoming, HEADER_BYTES, received - HEADER_BYTES);
        return expected;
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
