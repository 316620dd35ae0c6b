package mpj2prv.internal.ranks;

/** One rank's connection to the others. */
public interface Link {
    /** Just under a power of two, because MPJ adds a header and then rounds its buffers up to one. */
    int FRAME_BYTES = (1 << 20) - 1024;

    int rank();

    int size();

    /** Sends one frame to the peer and receives one from it, whose length is returned. The peer does the same. */
    int swap(int peer, byte[] outgoing, int length, byte[] incoming);

    void close();
}
