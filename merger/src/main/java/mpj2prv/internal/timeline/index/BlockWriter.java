package mpj2prv.internal.timeline.index;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.zip.CRC32C;
import mpj2prv.internal.runtime.base.Bytes;
import mpj2prv.internal.runtime.base.Failure;
import mpj2prv.internal.runtime.base.Packer;
import net.jpountz.lz4.LZ4Compressor;
import net.jpountz.lz4.LZ4Factory;

/**
 * Writes an index file: the magic number and version, blocks from any number of threads, and last the place of the
 * directory. A block is: CRC32C of the rest, length when unpacked, LZ4 data.
 */
final class BlockWriter {
    static final byte[] MAGIC = "MPJ2PRVI".getBytes(US_ASCII);
    static final int VERSION = 2;
    static final int OPENING_BYTES = 12;
    static final int CLOSING_BYTES = 16;
    static final int BLOCK_HEADER_BYTES = 8;

    private final Path path;
    private final OutputStream out;
    private final LZ4Compressor lz4 = LZ4Factory.fastestInstance().fastCompressor();
    private long size;

    BlockWriter(Path path, OutputStream out) {
        this.path = path;
        this.out = out;
        append(new Packer().append(MAGIC, 0, MAGIC.length).putInt(VERSION));
    }

    static int checksum(byte[] block, int length) {
        CRC32C crc = new CRC32C();
        crc.update(block, Integer.BYTES, length - Integer.BYTES);
        return (int) crc.getValue();
    }

    /** {@code scratch} is the calling thread's own. */
    Extent write(Packer content, int rows, Packer scratch) {
        scratch.resize(0);
        byte[] bytes = scratch.putInt(0).putInt(content.size()).reserve(lz4.maxCompressedLength(content.size()));
        scratch.resize(scratch.size() + lz4.compress(content.array(), 0, content.size(), bytes, scratch.size()));
        Bytes.putInt(bytes, 0, checksum(bytes, scratch.size()));
        return new Extent(append(scratch), scratch.size(), rows);
    }

    void finish(Packer directory) {
        Packer closing = new Packer();
        write(directory, 0, new Packer()).pack(closing);
        append(closing);
    }

    private synchronized long append(Packer bytes) {
        try {
            out.write(bytes.array(), 0, bytes.size());
        } catch (IOException e) {
            throw Failure.writing(path, e);
        }
        size += bytes.size();
        return size - bytes.size();
    }
}
