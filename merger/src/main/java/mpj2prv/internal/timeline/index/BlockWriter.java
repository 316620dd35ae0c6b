package mpj2prv.internal.timeline.index;

import static java.nio.charset.StandardCharsets.US_ASCII;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.function.Function;
import java.util.zip.CRC32C;
import mpj2prv.internal.runtime.base.Bytes;
import mpj2prv.internal.runtime.base.Failure;
import mpj2prv.internal.runtime.base.Packer;
import mpj2prv.internal.runtime.ranks.Ranks;
import net.jpountz.lz4.LZ4Compressor;
import net.jpountz.lz4.LZ4Factory;

/**
 * Writes an index file from all ranks: the magic number and version, each rank's blocks, and last the directory and its
 * place. A block is: CRC32C of the rest, length when unpacked, LZ4 data.
 *
 * <p>No rank knows beforehand how much the others will write. So each but rank 0 fills a file of its own, and copies that
 * to its place at the end.
 */
final class BlockWriter implements AutoCloseable {
    static final byte[] MAGIC = "MPJ2PRVI".getBytes(US_ASCII);
    static final int VERSION = 3;
    static final int OPENING_BYTES = 12;
    static final int CLOSING_BYTES = 16;
    static final int BLOCK_HEADER_BYTES = 8;

    /** On NFS, two machines that write to one page can undo each other's bytes. No page is larger than this. */
    private static final int PART_ALIGNMENT = 1 << 16;

    private static final int BUFFER_BYTES = 1 << 18;

    private final Path file;
    private final Path name;
    private final Ranks ranks;
    private final Path part;
    private final OutputStream out;
    private final LZ4Compressor lz4 = LZ4Factory.fastestInstance().fastCompressor();
    private long size;

    /** {@code file} lies in a folder of its own, and messages call it {@code name}. */
    BlockWriter(Path file, Path name, Ranks ranks) throws IOException {
        this.file = file;
        this.name = name;
        this.ranks = ranks;
        part = ranks.isRoot() ? file : Path.of(file + "." + ranks.rank());
        out = new BufferedOutputStream(Files.newOutputStream(part), BUFFER_BYTES);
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

    private synchronized long append(Packer bytes) {
        try {
            out.write(bytes.array(), 0, bytes.size());
        } catch (IOException e) {
            throw Failure.writing(name, e);
        }
        size += bytes.size();
        return size - bytes.size();
    }

    /** Joins the parts. Rank 0 then makes the directory from where they start. All ranks call this together. */
    void finish(Function<LongList, Directory> directory) throws IOException {
        out.close();
        LongList starts = new LongArrayList();
        long end = 0;
        for (long bytes : ranks.allGather(size)) {
            starts.add(bytes == 0 ? end : (end + PART_ALIGNMENT - 1) & -PART_ALIGNMENT);
            end = starts.getLong(starts.size() - 1) + bytes;
        }
        if (!ranks.isRoot()) {
            try (FileChannel joined = FileChannel.open(file, StandardOpenOption.WRITE)) {
                Files.copy(part, Channels.newOutputStream(joined.position(starts.getLong(ranks.rank()))));
            }
            Files.delete(part);
        }
        ranks.barrier();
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
