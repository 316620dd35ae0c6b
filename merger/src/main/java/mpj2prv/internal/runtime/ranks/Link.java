package mpj2prv.internal.runtime.ranks;

import java.util.function.BooleanSupplier;

/** One rank's connection to the others. */
public interface Link {
    /** MPJ adds a header and then rounds its buffers up to a power of two, so frames stay this far below one. */
    int HEADER_ROOM = 1024;

    int FRAME_BYTES = (1 << 20) - HEADER_ROOM;

    int rank();

    int size();

    /** Starts to send one frame, and does not wait for the peer. The array is free again at once. */
    void send(int peer, byte[] frame, int length);

    /** Receives the peer's next frame, and returns its length. Until it is there, calls {@code chore} for as long as that finds something to do. */
    int receive(int peer, byte[] frame, BooleanSupplier chore);

    /** Waits for the sends that were started. On the multicore device, that lasts until their peers have received them. */
    void finishSends();

    void close();
}
