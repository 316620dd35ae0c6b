package mpj2prv.internal.timeline.index;

import it.unimi.dsi.fastutil.longs.LongList;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import mpj2prv.internal.runtime.bytes.Bytes;
import mpj2prv.internal.runtime.bytes.Packer;
import mpj2prv.internal.runtime.bytes.Unpacker;
import mpj2prv.internal.runtime.diagnostics.Failure;
import net.jpountz.lz4.LZ4Factory;
import net.jpountz.lz4.LZ4SafeDecompressor;

/** Reads and checks what a {@link BlockWriter} wrote. Each thread needs its own; they may share the channel. */
final class BlockReader {
    private final FileChannel channel;
    private final LongList partStarts;
    private final LZ4SafeDecompressor lz4 = LZ4Factory.fastestInstance().safeDecompressor();
    private final Packer stored = new Packer();
    private final Packer content = new Packer();

    BlockReader(FileChannel channel, LongList partStarts) {
        this.partStarts = partStarts;
        this.channel = channel;
    }

    Unpacker directory() throws IOException {
        byte[] opening = fetch(0, BlockWriter.OPENING_BYTES);
        int magicBytes = BlockWriter.MAGIC.length;
        if (!Arrays.equals(opening, 0, magicBytes, BlockWriter.MAGIC, 0, magicBytes)) {
            throw BadIndexException.damagedAt(0);
        }
        if (Bytes.getInt(opening, magicBytes) != BlockWriter.VERSION) {
            throw new BadIndexException("has another version of the format");
        }
        long closing = channel.size() - BlockWriter.CLOSING_BYTES;
        fetch(Math.max(0, closing), BlockWriter.CLOSING_BYTES);
        Extent directory = Extent.unpack(new Unpacker(stored));
        if (directory.offset() < 0
                || directory.bytes() < BlockWriter.BLOCK_HEADER_BYTES
                || directory.offset() + directory.bytes() != closing
                || directory.rows() != 0) {
            throw BadIndexException.damagedAt(closing);
        }
        return read(directory);
    }

    /** The result is valid until the next call. */
    Unpacker read(Extent block) {
        int part = (int) (block.offset() >>> Extent.BITS_WITHIN_PART);
        long offset = partStarts.getLong(part) + block.offset() - ((long) part << Extent.BITS_WITHIN_PART);
        byte[] bytes = fetch(offset, block.bytes());
        if (BlockWriter.checksum(bytes, block.bytes()) != Bytes.getInt(bytes, 0)) {
            throw BadIndexException.damagedAt(offset);
        }
        int length = Bytes.getInt(bytes, Integer.BYTES);
        int header = BlockWriter.BLOCK_HEADER_BYTES;
        content.resize(0);
        content.resize(lz4.decompress(bytes, header, block.bytes() - header, content.reserve(length), 0, length));
        return new Unpacker(content);
    }

    private byte[] fetch(long offset, int length) {
        stored.resize(0);
        ByteBuffer bytes = ByteBuffer.wrap(stored.reserve(length), 0, length);
        try {
            while (bytes.hasRemaining()) {
                if (channel.read(bytes, offset + bytes.position()) < 0) {
                    throw new BadIndexException("is cut short");
                }
            }
        } catch (IOException e) {
            throw new BadIndexException("cannot be read (" + Failure.reason(e) + ")");
        }
        stored.resize(length);
        return bytes.array();
    }
}
