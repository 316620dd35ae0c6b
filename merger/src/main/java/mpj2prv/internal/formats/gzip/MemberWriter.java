package mpj2prv.internal.formats.gzip;

import java.util.zip.CRC32;
import mpj2prv.internal.runtime.bytes.Bytes;
import mpj2prv.internal.runtime.bytes.Packer;
import mpj2prv.internal.runtime.diagnostics.Terminal;

/**
 * Compresses text into gzip members, each by itself. Readers of gzip join them into one stream. An extra field in each
 * gives its length, so a reader can hand it to another thread without inflating it.
 */
public final class MemberWriter implements AutoCloseable {
    public static final int FASTEST = 1;
    public static final int SMALLEST = 12;

    /** A gzip header with the extra field "PV", up to that field's four bytes: the length of the whole member. */
    static final byte[] SIGNATURE = {0x1f, (byte) 0x8b, 8, 4, 0, 0, 0, 0, 0, (byte) 0xff, 8, 0, 'P', 'V', 4, 0};

    static final int HEAD_BYTES = SIGNATURE.length + Integer.BYTES;

    /** The text's checksum and length. */
    static final int TAIL_BYTES = 2 * Integer.BYTES;

    /** A reader holds a member's text and records at once. Larger ones would compress less than 1% better. */
    public static final int TEXT_BYTES = 1 << 18;

    private final Codec codec;

    public MemberWriter(int level) {
        codec = Codec.of(level);
    }

    /** Appends members of about equal size, each of whole lines. */
    public void compress(Packer text, Packer out) {
        byte[] bytes = text.array();
        for (int from = 0, end; from < text.size(); from = end) {
            int left = text.size() - from;
            end = from + left / ((left - 1) / TEXT_BYTES + 1);
            while (end < text.size() && bytes[end - 1] != '\n') {
                end++;
            }
            member(bytes, from, end - from, out);
        }
    }

    private void member(byte[] text, int from, int length, Packer out) {
        appendMember(text, from, length, out, () -> codec.deflate(text, from, length, out));
    }

    /** {@code deflating} appends the text's deflated form to {@code out}. */
    static void appendMember(byte[] text, int from, int length, Packer out, Runnable deflating) {
        int start = out.size();
        out.append(SIGNATURE, 0, SIGNATURE.length).putInt(0);
        deflating.run();
        CRC32 checksum = new CRC32();
        checksum.update(text, from, length);
        out.putInt((int) checksum.getValue()).putInt(length);
        Bytes.putInt(out.array(), start + SIGNATURE.length, out.size() - start);
    }

    /** Says so if compression will be several times slower than usual. */
    public static void warnIfSlow(Terminal terminal) {
        try (Codec codec = Codec.of(FASTEST)) {
            if (codec instanceof ZlibCodec) {
                terminal.say("warning: libdeflate cannot be loaded from " + LibdeflateCodec.FOLDER
                        + ", so the slower zlib compresses");
            }
        }
    }

    @Override
    public void close() {
        codec.close();
    }
}
