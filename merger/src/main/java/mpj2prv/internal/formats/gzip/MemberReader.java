package mpj2prv.internal.formats.gzip;

import static mpj2prv.internal.formats.gzip.MemberWriter.HEAD_BYTES;
import static mpj2prv.internal.formats.gzip.MemberWriter.SIGNATURE;
import static mpj2prv.internal.formats.gzip.MemberWriter.TAIL_BYTES;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.ZipException;
import mpj2prv.internal.runtime.bytes.Bytes;

/** Takes from one of our own gzip files the members that begin within a range of bytes, still compressed. */
public final class MemberReader implements AutoCloseable {
    /** Far more than we write, and little enough that a damaged length cannot exhaust the memory. */
    static final int MOST_BYTES = 8 << 20;

    private static final int SEARCH_BYTES = 1 << 14;

    private final RandomAccessFile file;
    private final MemberSpan span;
    private final byte[] head = new byte[HEAD_BYTES];
    private long position;
    private long limit;
    private long readBytes;

    /** It starts with all members as its range. */
    public MemberReader(Path path, MemberSpan span) throws IOException {
        this.span = span;
        file = new RandomAccessFile(path.toFile(), "r");
        position = span.begin();
        limit = span.end();
    }

    /** Offsets count from the first member. */
    public void choose(long from, long length) throws IOException {
        position = span.begin() + from;
        limit = Math.min(span.end(), position + length);
        byte[] bytes = new byte[SEARCH_BYTES + SIGNATURE.length];
        while (from > 0 && position < limit) {
            int starts = (int) Math.min(SEARCH_BYTES, limit - position);
            read(position, bytes, starts + SIGNATURE.length);
            for (int at = 0; at < starts; at++, position++) {
                if (bytes[at] == SIGNATURE[0] && isSignature(bytes, at)) {
                    return;
                }
            }
        }
    }

    private static boolean isSignature(byte[] bytes, int at) {
        return Arrays.equals(bytes, at, at + SIGNATURE.length, SIGNATURE, 0, SIGNATURE.length);
    }

    /** Returns whether there was one more. */
    public boolean next(Member member) throws IOException {
        if (position >= limit) {
            return false;
        }
        int length = lengthAt(position);
        read(position + HEAD_BYTES, member.room(length - HEAD_BYTES), length - HEAD_BYTES);
        position += length;
        readBytes += length;
        if (position >= limit && position < span.end()) {
            // The search for the next range's first member would pass over a damaged one in silence.
            lengthAt(position);
        }
        return true;
    }

    private int lengthAt(long start) throws IOException {
        read(start, head, HEAD_BYTES);
        int length = Bytes.getInt(head, SIGNATURE.length);
        if (!isSignature(head, 0)
                || length <= HEAD_BYTES + TAIL_BYTES
                || length > Math.min(MOST_BYTES, span.end() - start)) {
            throw new ZipException("no member begins at byte " + start);
        }
        return length;
    }

    private void read(long from, byte[] bytes, int length) throws IOException {
        file.seek(from);
        file.readFully(bytes, 0, length);
    }

    public long readBytes() {
        return readBytes;
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
