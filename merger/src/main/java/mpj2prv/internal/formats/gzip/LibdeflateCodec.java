package mpj2prv.internal.formats.gzip;

import com.fulcrumgenomics.jlibdeflate.LibdeflateCompressor;
import com.fulcrumgenomics.jlibdeflate.LibdeflateDecompressor;
import com.fulcrumgenomics.jlibdeflate.LibdeflateException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipException;
import mpj2prv.internal.runtime.bytes.Packer;

final class LibdeflateCodec implements Codec {
    /** Beside the jar. Left alone, the binding unpacks its library into /tmp, where sites may forbid running code. */
    static final Path FOLDER = Path.of(URI.create(LibdeflateCodec.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toString()))
            .resolveSibling("native")
            .resolve(System.getProperty("os.arch"));

    static {
        if (Files.isDirectory(FOLDER)) {
            System.setProperty("jlibdeflate.library.path", FOLDER.toString());
        }
    }

    private final LibdeflateCompressor compressor;
    private final LibdeflateDecompressor decompressor;

    LibdeflateCodec(int level) {
        compressor = new LibdeflateCompressor(level);
        decompressor = new LibdeflateDecompressor();
    }

    @Override
    public void deflate(byte[] text, int from, int length, Packer out) {
        int room = compressor.deflateCompressBound(length);
        out.resize(out.size() + compressor.deflateCompress(text, from, length, out.reserve(room), out.size(), room));
    }

    @Override
    public void inflate(byte[] data, int length, byte[] text, int from, int textLength) throws ZipException {
        try {
            decompressor.deflateDecompress(data, 0, length, text, from, textLength);
        } catch (LibdeflateException e) {
            throw new ZipException(e.getMessage());
        }
    }

    @Override
    public void close() {
        compressor.close();
        decompressor.close();
    }
}
