package mpj2prv.internal.formats.gzip;

import java.util.zip.ZipException;
import mpj2prv.internal.runtime.bytes.Packer;

/** Raw deflate of whole buffers. Each thread needs its own. */
interface Codec extends AutoCloseable {
    /** libdeflate is several times as fast as zlib, but its binding has no build for POWER. */
    static Codec of(int level) {
        try {
            return new LibdeflateCodec(level);
        } catch (LinkageError noNativeLibrary) {
            return new ZlibCodec(level);
        }
    }

    void deflate(byte[] text, int from, int length, Packer out);

    /** The data must come to exactly {@code textLength} bytes. */
    void inflate(byte[] data, int length, byte[] text, int from, int textLength) throws ZipException;

    @Override
    void close();
}
