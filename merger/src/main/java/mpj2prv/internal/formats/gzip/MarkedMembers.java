package mpj2prv.internal.formats.gzip;

import mpj2prv.internal.runtime.bytes.Packer;

/**
 * Compresses a text into members while it is being written, with the marks that its writer leaves. That is the fastest level: a general
 * library searches at every byte, which takes as long as all the rest of a merge. The text never grows much beyond one member, so
 * it stays in the core's cache. Each thread needs its own.
 */
public final class MarkedMembers {
    public final MarkMatcher matcher = new MarkMatcher();

    private final BlockEncoder encoder = new BlockEncoder();
    private Packer out;
    private long textBytes;

    /** Appends the members of all that {@code writing} adds to the empty text, and returns the size of that. It must call {@link #take} after each addition. */
    public long compress(Packer text, Runnable writing, Packer result) {
        out = result;
        textBytes = 0;
        writing.run();
        if (text.size() > 0) {
            flush(text);
        }
        return textBytes;
    }

    /**
     * Takes in the whole lines that were added to the text, and empties it if they complete a member. Between two calls it may grow by 128 KiB at
     * most.
     */
    public void take(Packer text) {
        matcher.scan(text.reserve(MarkMatcher.SLACK), text.size());
        if (text.size() >= MemberWriter.TEXT_BYTES) {
            flush(text);
        }
    }

    private void flush(Packer text) {

        MemberWriter.appendMember(text.array(), 0, text.size(), out, () -> encoder.encode(matcher, text, out));
        matcher.clear();
        textBytes += text.size();
        text.resize(0);
    }
}
