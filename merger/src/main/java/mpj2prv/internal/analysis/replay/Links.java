package mpj2prv.internal.analysis.replay;

import java.util.Arrays;
import mpj2prv.internal.trace.Span;

/** Some of one call's links, before they are written into its {@link Script}. */
final class Links {
    /** For each link its time, and its thread above a byte of flags. */
    private long[] links = new long[16];

    private int filled;

    void add(long thread, long time, int flags) {
        if (filled == links.length) {
            links = Arrays.copyOf(links, 2 * filled);
        }
        links[filled] = time;
        links[filled + 1] = thread << Byte.SIZE | flags;
        filled += 2;
    }

    boolean isEmpty() {
        return filled == 0;
    }

    void clear() {
        filled = 0;
    }

    /** Leaves out the other flags, the links that have no flag then, and those whose moments lie outside the window. */
    void write(ScriptPacker packer, int keptFlags, Span window) {
        for (int i = 0; i < filled; i += 2) {
            long flags = links[i + 1] & keptFlags;
            if (flags != 0 && window.contains(links[i])) {
                packer.addLink(links[i], links[i + 1] >>> Byte.SIZE, flags);
            }
        }
    }
}
