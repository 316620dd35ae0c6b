package mpj2prv.internal.timeline.index;

import static java.nio.charset.StandardCharsets.US_ASCII;

import it.unimi.dsi.fastutil.longs.LongList;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.function.Function;
import java.util.zip.CRC32C;
import mpj2prv.internal.runtime.bytes.Bytes;
import mpj2prv.internal.runtime.bytes.Packer;
import mpj2prv.internal.runtime.job.JoinedFile;
import mpj2prv.internal.runtime.ranks.Ranks;
import net.jpountz.lz4.LZ4Compressor;
import net.jpountz.lz4.LZ4Factory;

/**
 * Writes an index file from all ranks: the magic number and version, each rank's blocks, and last the directory and its
 * place. A block is: CRC32C of the rest, length when unpacked, LZ4 data.
 */
final class BlockWriter implements AutoCloseable {
    static final byte[] MAGIC = "MPJ2PRVI".getBytes(US_ASCII);
    static final int VERSION = 5;
    static final int OPENING_BYTES = 12;
    static final int CLOSING_BYTES = 16;
    static final int BLOCK_HEADER_BYTES = 8;

    private final Path file;
    private final Ranks ranks;
    private final JoinedFile out;
    private final LZ4Compressor lz4 = LZ4Factory.fastestInstance().fastCompressor();

    /** {@code file} lies in a folder of its own, and messages call it {@code name}. */
    BlockWriter(Path file, Path name, Ranks ranks) throws IOException {
        this.file = file;
        this.ranks = ranks;
        out = new JoinedFile(file, name, ranks);
        if (ranks.isRoot()) {
            append(new Packer().append(MAGIC, 0, MAGIC.length).putInt(VERSION));
        }
    }

    static int checksum(byte[] block, int length) {
        CRC32C crc = new CRC32C();
        crc.update(block, Integer.BYTES, length - Integer.BYTES);
        return (int) crc.getValue();
    }

    /** {@code scratch} is the calling thread's own. */
    Extent write(Packer content, int rows, Packer scratch) {
        encode(content, scratch);
        return new Extent(((long) ranks.rank() << Extent.BITS_WITHIN_PART) + append(scratch), scratch.size(), rows);
    }

    private void encode(Packer content, Packer block) {
        block.resize(0);
        byte[] bytes = block.putInt(0).putInt(content.size()).reserve(lz4.maxCompressedLength(content.size()));
        block.resize(block.size() + lz4.compress(content.array(), 0, content.size(), bytes, block.size()));
        Bytes.putInt(bytes, 0, checksum(bytes, block.size()));
    }

    private long append(Packer bytes) {
        return out.append(bytes.array(), bytes.size());
    }

    /** Joins the parts. Rank 0 then makes the directory from where they start. All ranks call this together. */
    void finish(Function<LongList, Directory> directory) throws IOException {
        LongList starts = out.join();
        long end = starts.removeLong(ranks.size());
        if (ranks.isRoot()) {
            Packer last = new Packer();
            encode(directory.apply(starts).pack(), last);
            new Extent(end, last.size(), 0).pack(last);
            try (FileChannel joined = FileChannel.open(file, StandardOpenOption.WRITE)) {
                Channels.newOutputStream(joined.position(end)).write(last.array(), 0, last.size());
            }
        }
    }

    @Override
    public void close() throws IOException {
        out.close();
    }
}
