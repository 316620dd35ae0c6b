package mpj2prv.internal.formats.gzip;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.zip.ZipException;
import mpj2prv.internal.runtime.bytes.Bytes;
import mpj2prv.internal.runtime.bytes.Packer;

/**
 * Where the members with the records lie, and how much text they hold. An empty member at the file's end says so. It
 * gives its own place too, so a file that was cut short or added to is not taken for one of ours.
 */
public record MemberSpan(long begin, long end, long textBytes) {
    /** A gzip header with the extra field "PE", up to that field's 24 bytes. */
    private static final byte[] SIGNATURE = {0x1f, (byte) 0x8b, 8, 4, 0, 0, 0, 0, 0, (byte) 0xff, 28, 0, 'P', 'E', 24, 0
    };

    /** No text, deflated, with its checksum and length. */
    private static final byte[] NO_TEXT = {3, 0, 0, 0, 0, 0, 0, 0, 0, 0};

    private static final int BYTES = SIGNATURE.length + 3 * Long.BYTES + NO_TEXT.length;

    public Packer closingMember() {
        Packer out = new Packer().append(SIGNATURE, 0, SIGNATURE.length);
        return out.putLong(begin).putLong(end).putLong(textBytes).append(NO_TEXT, 0, NO_TEXT.length);
    }

    /**
     * Empty for any other gzip file, which can be read only from its start. Fails for one of ours that was cut short.
     */
    public static Optional<MemberSpan> of(Path file) throws IOException {
        try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) {
            long end = in.length() - BYTES;
            if (end < 0) {
                refuseIfCutShort(in);
                return Optional.empty();
            }
            byte[] found = new byte[BYTES];
            in.seek(end);
            in.readFully(found);
            MemberSpan span = new MemberSpan(
                    Bytes.getLong(found, SIGNATURE.length),
                    end,
                    Bytes.getLong(found, SIGNATURE.length + 2 * Long.BYTES));
            boolean sound = span.begin > 0 && span.begin <= end && span.textBytes > 0;
            if (sound && Arrays.equals(found, 0, BYTES, span.closingMember().array(), 0, BYTES)) {
                return Optional.of(span);
            }
            refuseIfCutShort(in);
            return Optional.empty();
        }
    }

    /**
     * A file that ends between two members is valid gzip, so no checksum shows the loss. But our members give their
     * lengths, and they must lead to a closing member. Whatever was added after that is for the reader of other gzip
     * files to judge.
     */
    private static void refuseIfCutShort(RandomAccessFile in) throws IOException {
        byte[] head = new byte[MemberWriter.HEAD_BYTES];
        int signature = MemberWriter.SIGNATURE.length;
        for (long at = 0; at + head.length <= in.length(); at += Math.max(head.length, Bytes.getInt(head, signature))) {
            in.seek(at);
            in.readFully(head);
            if (!Arrays.equals(head, 0, signature, MemberWriter.SIGNATURE, 0, signature)) {
                if (at == 0 || Arrays.equals(head, 0, SIGNATURE.length, SIGNATURE, 0, SIGNATURE.length)) {
                    return;
                }
                throw new ZipException("no member begins at byte " + at);
            }
        }
        throw new ZipException("its closing member is missing");
    }
}
