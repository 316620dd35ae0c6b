package mpj2prv.internal.store;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.atomic.AtomicLong;
import java.util.zip.CRC32C;
import mpj2prv.internal.base.Bytes;
import mpj2prv.internal.base.Failure;
import net.jpountz.lz4.LZ4Factory;

/**
 * A rank's one temporary file. It is made at first use and has no name from then on, so even SIGKILL leaves nothing.
 * A block in it is: CRC32C of the rest, packed length, LZ4 data.
 */
final class SpillFile implements AutoCloseable {
    private static final int HEADER_BYTES = 8;
    private static final String REMEDY = "set MPI2PRV_TMP_DIR to a sound folder with room, or raise -maxmem";

    /** One thread's codec and buffer. */
    private static final class Codec {
        final LZ4Factory lz4 = LZ4Factory.fastestInstance();
        final byte[] packed = new byte[HEADER_BYTES + worstCase(BlockStore.MAX_BLOCK_BYTES)];

        int worstCase(int length) {
            return lz4.fastCompressor().maxCompressedLength(length);
        }

        int checksum(int packedLength) {
            CRC32C crc = new CRC32C();
            crc.update(packed, Integer.BYTES, Integer.BYTES + packedLength);
            return (int) crc.getValue();
        }
    }

    private final Path folder;
    private final AtomicLong size = new AtomicLong();

    @SuppressWarnings("ThreadLocalUsage") // buffers must go with the job, not stay with the class
    private final ThreadLocal<Codec> codecs = ThreadLocal.withInitial(Codec::new);

    private FileChannel channel;

    SpillFile(Path folder) {
        this.folder = folder;
    }

    long size() {
        return size.get();
    }

    /** Returns the block's offset. */
    long append(byte[] source, int from, int length) {
        Codec codec = codecs.get();
        int packedLength = codec.lz4.fastCompressor().compress(source, from, length, codec.packed, HEADER_BYTES);
        Bytes.putInt(codec.packed, Integer.BYTES, packedLength);
        Bytes.putInt(codec.packed, 0, codec.checksum(packedLength));
        ByteBuffer bytes = ByteBuffer.wrap(codec.packed, 0, HEADER_BYTES + packedLength);
        long offset = size.getAndAdd(bytes.remaining());
        try {
            while (bytes.hasRemaining()) {
                channel().write(bytes, offset + bytes.position());
            }
        } catch (IOException e) {
            throw failure(offset, "cannot write it: " + Failure.reason(e));
        }
        return offset;
    }

    void read(long offset, byte[] target, int length) {
        Codec codec = codecs.get();
        ByteBuffer bytes = ByteBuffer.wrap(codec.packed, 0, HEADER_BYTES + codec.worstCase(length));
        try {
            while (bytes.hasRemaining() && channel().read(bytes, offset + bytes.position()) > 0) {
                // The last block of the file is shorter than the worst case.
            }
        } catch (IOException e) {
            throw failure(offset, "cannot read it back: " + Failure.reason(e));
        }
        int packedLength = Bytes.getInt(codec.packed, Integer.BYTES);
        if (packedLength < 0
                || packedLength > bytes.position() - HEADER_BYTES
                || codec.checksum(packedLength) != Bytes.getInt(codec.packed, 0)) {
            throw failure(offset, "a block was damaged on disk (its checksum differs)");
        }
        codec.lz4.safeDecompressor().decompress(codec.packed, HEADER_BYTES, packedLength, target, 0, length);
    }

    private synchronized FileChannel channel() throws IOException {
        if (channel == null) {
            channel = FileChannel.open(
                    Files.createTempFile(folder, "mpj2prv-", ".spill"),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        }
        return channel;
    }

    private Failure failure(long offset, String cause) {
        return Failure.at("spill file in " + folder, offset, cause, REMEDY);
    }

    @Override
    public synchronized void close() {
        try {
            if (channel != null) {
                channel.close();
            }
        } catch (IOException e) {
            throw failure(size(), "cannot close it: " + Failure.reason(e));
        }
    }
}
