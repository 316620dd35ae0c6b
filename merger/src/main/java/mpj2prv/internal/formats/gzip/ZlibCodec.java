package mpj2prv.internal.formats.gzip;

import java.util.zip.DataFormatException;
import java.util.zip.Deflater;
import java.util.zip.Inflater;
import java.util.zip.ZipException;
import mpj2prv.internal.runtime.bytes.Packer;

final class ZlibCodec implements Codec {
    private static final int STEP_BYTES = 1 << 16;

    private final Deflater deflater;
    private final Inflater inflater = new Inflater(true);

    ZlibCodec(int level) {
        deflater = new Deflater(Math.min(level, Deflater.BEST_COMPRESSION), true);
    }

    @Override
    public void deflate(byte[] text, int from, int length, Packer out) {
        deflater.reset();
        deflater.setInput(text, from, length);
        deflater.finish();
        while (!deflater.finished()) {
            out.resize(out.size() + deflater.deflate(out.reserve(STEP_BYTES), out.size(), STEP_BYTES));
        }
    }

    @Override
    public void inflate(byte[] data, int length, byte[] text, int from, int textLength) throws ZipException {
        inflater.reset();
        inflater.setInput(data, 0, length);
        try {
            if (inflater.inflate(text, from, textLength) < textLength) {
                throw new ZipException("a member is shorter than it says");
            }
        } catch (DataFormatException e) {
            throw new ZipException(e.getMessage());
        }
    }

    @Override
    public void close() {
        deflater.end();
        inflater.end();
    }
}
