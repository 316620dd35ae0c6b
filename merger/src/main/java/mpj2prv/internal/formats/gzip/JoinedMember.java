package mpj2prv.internal.formats.gzip;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.zip.CRC32;
import java.util.zip.Deflater;
import mpj2prv.internal.runtime.bytes.Packer;
import mpj2prv.internal.runtime.bytes.Unpacker;
import mpj2prv.internal.runtime.job.JoinedFile;
import mpj2prv.internal.runtime.ranks.Ranks;
import mpj2prv.internal.runtime.threads.CpuMeter;

/**
 * One gzip member that many threads and ranks write, for readers that stop after a file's first member, as Perfetto 47
 * does. Each piece is deflated by itself and ends on a byte, so pieces can follow each other in any order. libdeflate
 * cannot leave a stream open in that way, so this uses zlib.
 */
public final class JoinedMember implements AutoCloseable {
    /** What {@link #appendStored} adds to its bytes: the headers of two stored blocks. */
    public static final int STORED_OVERHEAD = 10;

    private static final byte[] HEADER = "\037\213\010\020\0\0\0\0\0\377mpj2prv\0".getBytes(ISO_8859_1);
    private static final byte[] LAST_BLOCK = {3, 0};
    private static final int POLYNOMIAL = 0xEDB8_8320;

    private final JoinedFile file;
    private final int level;

    /** Those that no thread is using now. */
    private final Queue<Deflater> idle = new ConcurrentLinkedQueue<>();

    // Of the text in this rank's part.
    private int checksum;
    private long textBytes;

    public JoinedMember(JoinedFile file, int level, Ranks ranks) {
        this.file = file;
        this.level = Math.min(level, Deflater.BEST_COMPRESSION);
        if (ranks.isRoot()) {
            file.append(HEADER, HEADER.length);
        }
    }

    /** Any thread may call this. */
    public void append(byte[] text, int length) {
        Deflater deflater = Objects.requireNonNullElseGet(idle.poll(), () -> new Deflater(level, true));
        deflater.setInput(text, 0, length);
        // Deflate never grows its input by as much as this.
        byte[] blocks = new byte[length + length / 8 + 1024];
        int size = deflater.deflate(blocks, 0, blocks.length, Deflater.FULL_FLUSH);
        idle.add(deflater);
        add(text, length, blocks, size);
    }

    /** Appends up to 128 kB uncompressed, so that the caller knows the size beforehand. */
    public void appendStored(byte[] text, int length) {
        Packer blocks = new Packer();
        for (int half = 0; half < 2; half++) {
            int from = half * length / 2;
            int size = (half + 1) * length / 2 - from;
            blocks.append(new byte[1], 0, 1)
                    .putInt((~size << Short.SIZE) | size)
                    .append(text, from, size);
        }
        add(text, length, blocks.array(), blocks.size());
    }

    private void add(byte[] text, int length, byte[] blocks, int size) {
        CRC32 ofText = new CRC32();
        ofText.update(text, 0, length);
        CpuMeter.inTurn(this, () -> {
            file.append(blocks, size);
            checksum = joinChecksums(checksum, (int) ofText.getValue(), length);
            textBytes += length;
        });
    }

    /** The last rank ends the member. All ranks call this together. */
    public void finish(Ranks ranks) {
        int whole = 0;
        long bytes = 0;
        for (Unpacker in = ranks.allGather(new Packer().putLong(textBytes).putInt(checksum)); in.hasMore(); ) {
            long ofPart = in.getLong();
            whole = joinChecksums(whole, in.getInt(), ofPart);
            bytes += ofPart;
        }
        if (ranks.rank() == ranks.size() - 1) {
            Packer end = new Packer()
                    .append(LAST_BLOCK, 0, LAST_BLOCK.length)
                    .putInt(whole)
                    .putInt((int) bytes);
            file.append(end.array(), end.size());
        }
    }

    /**
     * A CRC is a remainder of polynomials, so each byte that follows a text multiplies its CRC by x to the power of 8.
     */
    private static int joinChecksums(int first, int second, long bytesOfSecond) {
        int shifted = first;
        // The highest bit stands for x to the power of 0.
        int power = Integer.MIN_VALUE >>> Byte.SIZE;
        for (long left = bytesOfSecond; left > 0; left >>= 1, power = multiply(power, power)) {
            shifted = (left & 1) == 1 ? multiply(shifted, power) : shifted;
        }
        return shifted ^ second;
    }

    private static int multiply(int a, int b) {
        int product = 0;
        int term = b;
        for (int bits = a; bits != 0; bits <<= 1) {
            product ^= bits < 0 ? term : 0;
            term = (term >>> 1) ^ (-(term & 1) & POLYNOMIAL);
        }
        return product;
    }

    @Override
    public void close() {
        idle.forEach(Deflater::end);
    }
}
