package mpj2prv.internal.runtime.store;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.atomic.AtomicLong;
import java.util.zip.CRC32C;
import mpj2prv.internal.runtime.bytes.Bytes;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.threads.CpuMeter;
import net.jpountz.lz4.LZ4Factory;

/**
 * A rank's one temporary file. It is made at first use and has no name from then on, so even SIGKILL leaves nothing.
 * A block in it is: CRC32C of the rest, packed length, LZ4 data. It takes whole sectors, and
 * its place is one number: the first sector, and in the low bits how many.
 */
final class SpillFile implements AutoCloseable {
    private static final int HEADER_BYTES = 8;
    private static final int SECTOR_BYTES = 512;
    private static final int COUNT_BITS = 9;
    private static final String REMEDY = "set MPI2PRV_TMP_DIR to a sound folder with room, or raise -maxmem";

    /** One thread's codec and buffer. */
    private static final class Codec {
        final LZ4Factory lz4 = LZ4Factory.fastestInstance();
        final byte[] packed = new byte
                [HEADER_BYTES + lz4.fastCompressor().maxCompressedLength(BlockStore.MAX_BLOCK_BYTES) + SECTOR_BYTES];

        int checksum(int packedLength) {
            CRC32C crc = new CRC32C();
            crc.update(packed, Integer.BYTES, Integer.BYTES + packedLength);
            return (int) crc.getValue();
        }
    }

    private final Path folder;
    private final SpillSpace space = new SpillSpace();
    private final AtomicLong written = new AtomicLong();

    @SuppressWarnings("ThreadLocalUsage") // buffers must go with the job, not stay with the class
    private final ThreadLocal<Codec> codecs = ThreadLocal.withInitial(Codec::new);

    private FileChannel channel;

    SpillFile(Path folder) {
        this.folder = folder;
    }

    long size() {
        return space.end() * SECTOR_BYTES;
    }

    long writtenBytes() {
        return written.get();
    }

    void release(long place) {
        space.giveBack(place >>> COUNT_BITS, sectorsAt(place));
    }

    private static int sectorsAt(long place) {
        return (int) place & ((1 << COUNT_BITS) - 1);
    }

    /** Returns the block's place. */
    long write(byte[] source, int from, int length) {
        Codec codec = codecs.get();
        int packedLength = codec.lz4.fastCompressor().compress(source, from, length, codec.packed, HEADER_BYTES);
        Bytes.putInt(codec.packed, Integer.BYTES, packedLength);
        Bytes.putInt(codec.packed, 0, codec.checksum(packedLength));
        int sectors = (HEADER_BYTES + packedLength + SECTOR_BYTES - 1) / SECTOR_BYTES;
        ByteBuffer bytes = ByteBuffer.wrap(codec.packed, 0, sectors * SECTOR_BYTES);
        long first = space.take(sectors);
        long offset = first * SECTOR_BYTES;
        written.addAndGet(bytes.remaining());
        long before = CpuMeter.current().ofThisThread();
        try {
            while (bytes.hasRemaining()) {
                channel().write(bytes, offset + bytes.position());
            }
        } catch (IOException e) {
            throw failure(offset, "cannot write it: " + Failure.reason(e));
        }
        CpuMeter.current().wroteSince(before);
        return (first << COUNT_BITS) | sectors;
    }

    void read(long place, byte[] target, int length) {
        Codec codec = codecs.get();
        long offset = (place >>> COUNT_BITS) * SECTOR_BYTES;
        ByteBuffer bytes = ByteBuffer.wrap(codec.packed, 0, sectorsAt(place) * SECTOR_BYTES);
        try {
            while (bytes.hasRemaining() && channel().read(bytes, offset + bytes.position()) > 0) {
                // A file that ends early fails the checksum.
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
