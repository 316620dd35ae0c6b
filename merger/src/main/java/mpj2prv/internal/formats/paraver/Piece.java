package mpj2prv.internal.formats.paraver;

import java.io.IOException;

/** Whole lines of a trace, the last one ended. Each thread that reads has its own, and fills it again and again. */
abstract class Piece implements AutoCloseable {
    /** Gives a text's pieces out in order. */
    interface Source {
        Piece newPiece();
    }

    byte[] bytes = new byte[RecordParser.SLACK];
    int length;

    /** Whether a line that is too long follows, at which reading stopped. */
    boolean overlong;

    /** Takes the source's next piece, and returns whether there was one. One thread calls this at a time. */
    abstract boolean take() throws IOException;

    /** Does what is left to get the text, side by side with other threads. */
    void complete() throws IOException {
        // Plain text is complete once it is taken.
    }

    @Override
    public void close() {
        // Plain text needs nothing but the heap.
    }
}
