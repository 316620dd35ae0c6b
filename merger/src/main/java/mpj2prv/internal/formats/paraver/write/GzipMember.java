package mpj2prv.internal.formats.paraver.write;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.zip.GZIPOutputStream;
import mpj2prv.internal.runtime.base.Packer;

/** Compresses one piece of text by itself. Readers of gzip join such members into one stream. */
final class GzipMember extends GZIPOutputStream {
    /** On traces this is much faster than the usual level 6, and about 5% larger. Level 4 is 11% larger. */
    private static final int LEVEL = 5;

    private GzipMember(OutputStream target) throws IOException {
        super(target, 1 << 15);
        def.setLevel(LEVEL);
    }

    static void compress(Packer text, Packer packed) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(text.size() / 4);
        try (GzipMember member = new GzipMember(bytes)) {
            member.write(text.array(), 0, text.size());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        packed.append(bytes.toByteArray(), 0, bytes.size());
    }
}
