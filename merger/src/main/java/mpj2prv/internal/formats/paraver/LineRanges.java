package mpj2prv.internal.formats.paraver;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import mpj2prv.internal.runtime.base.Packer;

/** Takes from a text the lines that begin within given ranges of bytes, and skips the rest. */
final class LineRanges {
    private static final int SKIP_BYTES = 1 << 16;

    private final InputStream in;
    private final int longestLine;
    private long position;
    private boolean atLineStart = true;
    private boolean ended;

    LineRanges(InputStream in, int longestLine) {
        this.in = new BufferedInputStream(in, SKIP_BYTES);
        this.longestLine = longestLine;
    }

    /** Whether the text's end has been met. */
    boolean hasEnded() {
        return ended;
    }

    /** Ranges must rise. Replaces what {@code lines} holds. */
    void take(long from, int length, Packer lines) throws IOException {
        lines.resize(0);
        // The byte before the range tells whether a line begins at its start.
        while (position < from - 1 && !ended) {
            long skipped = in.skip(from - 1 - position);
            position += skipped;
            if (skipped == 0) {
                next();
            }
        }
        if (position == from - 1) {
            next();
        }
        while (!atLineStart && !ended && position < from + length) {
            next();
        }
        if (position < from + length && !ended) {
            int wanted = (int) (from + length - position);
            lines.resize(in.readNBytes(lines.reserve(wanted), 0, wanted));
            position += lines.size();
            ended = lines.size() < wanted;
            atLineStart = !ended && lines.array()[wanted - 1] == '\n';
            // The parser refuses a longer line, so it need not be held whole.
            for (int last; !atLineStart && lines.size() < wanted + 2 * longestLine && (last = next()) >= 0; ) {
                lines.reserve(1)[lines.size()] = (byte) last;
                lines.resize(lines.size() + 1);
            }
        }
    }

    private int next() throws IOException {
        int next = in.read();
        position++;
        ended = next < 0;
        atLineStart = next == '\n';
        return next;
    }
}
