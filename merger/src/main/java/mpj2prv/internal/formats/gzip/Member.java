package mpj2prv.internal.formats.gzip;

import it.unimi.dsi.fastutil.bytes.ByteArrays;
import java.util.zip.CRC32;
import java.util.zip.ZipException;
import mpj2prv.internal.runtime.bytes.Bytes;
import mpj2prv.internal.runtime.bytes.Packer;

/** Holds one member at a time, for the thread that inflates it. */
public final class Member implements AutoCloseable {
    private final Codec codec = Codec.of(MemberWriter.FASTEST);
    private final CRC32 checksum = new CRC32();
    private byte[] data = new byte[0];
    private int length;

    byte[] room(int bytes) {
        length = bytes;
        data = ByteArrays.grow(data, bytes, 0);
        return data;
    }

    private int textLength() throws ZipException {
        int textLength = Bytes.getInt(data, length - Integer.BYTES);
        if (textLength <= 0 || textLength > MemberReader.MOST_BYTES) {
            throw new ZipException("a member has an impossible length");
        }
        return textLength;
    }

    /** Appends its text, which is whole lines. */
    public void inflate(Packer lines) throws ZipException {
        int textLength = textLength();
        int tail = length - MemberWriter.TAIL_BYTES;
        int from = lines.size();
        byte[] text = lines.reserve(textLength);
        codec.inflate(data, tail, text, from, textLength);
        lines.resize(from + textLength);
        checksum.reset();
        checksum.update(text, from, textLength);
        if ((int) checksum.getValue() != Bytes.getInt(data, tail) || text[lines.size() - 1] != '\n') {
            throw new ZipException("a member fails its checksum");
        }
    }

    @Override
    public void close() {
        codec.close();
    }
}
