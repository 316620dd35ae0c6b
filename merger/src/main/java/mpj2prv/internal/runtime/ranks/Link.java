package mpj2prv.internal.runtime.ranks;

import java.util.function.BooleanSupplier;

/** One rank's connection to the others. */
public interface Link {
    /** Just under a power of two, because MPJ adds a header and then rounds its buffers up to one. */
    int FRAME_BYTES = (1 << 20) - 1024;

    int rank();

    int size();

    /**
     * Sends one frame to the peer and receives one from it, whose length is returned. The peer does the same. Until the
     * frame is there, calls {@code chore} for as long as that finds something to do.
     */
    int swap(int peer, byte[] outgoing, int length, byte[] incoming, BooleanSupplier chore);

    void close();
}
