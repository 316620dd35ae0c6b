package mpj2prv.internal.runtime.job;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.atomic.AtomicLong;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.ranks.Ranks;
import mpj2prv.internal.runtime.threads.CpuMeter;

/**
 * One file that all ranks append to without knowing how much the others will write. Rank 0 writes its part in place.
 * Each other fills a file of its own, and copies that behind the earlier ones at the end.
 */
public final class JoinedFile implements AutoCloseable {
    /** On NFS, two machines that write to one page can undo each other's bytes. No page is larger than this. */
    public static final int PART_ALIGNMENT = 1 << 16;

    private final Path file;
    private final Path name;
    private final Ranks ranks;
    private final Path part;
    private final FileChannel channel;
    private final AtomicLong size = new AtomicLong();

    /** {@code file} lies in a folder of its own, and messages call it {@code name}. */
    public JoinedFile(Path file, Path name, Ranks ranks) throws IOException {
        this.file = file;
        this.name = name;
        this.ranks = ranks;
        part = ranks.isRoot() ? file : Path.of(file + "." + ranks.rank());
        channel = FileChannel.open(part, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    }

    /** Any thread may call this. Returns where the bytes lie within this rank's part. */
    public long append(byte[] bytes, int length) {
        long offset = size.getAndAdd(length);
        long before = CpuMeter.current().ofThisThread();
        try {
            for (ByteBuffer buffer = ByteBuffer.wrap(bytes, 0, length); buffer.hasRemaining(); ) {
                channel.write(buffer, offset + buffer.position());
            }
        } catch (IOException e) {
            throw Failure.writing(name, e);
        }
        CpuMeter.current().wroteSince(before);
        return offset;
    }

    /** Of this rank's part. */
    public long size() {
        return size.get();
    }

    /**
     * Returns where each part starts, which is at an aligned place, and then where the last ends. All ranks call this
     * together.
     */
    public LongList join() throws IOException {
        channel.close();
        LongList starts = new LongArrayList();
        long end = 0;
        for (long bytes : ranks.allGather(size())) {
            starts.add(bytes == 0 ? end : (end + PART_ALIGNMENT - 1) & -PART_ALIGNMENT);
            end = starts.getLong(starts.size() - 1) + bytes;
        }
        if (!ranks.isRoot()) {
            try (FileChannel joined = FileChannel.open(file, StandardOpenOption.WRITE)) {
                joined.position(starts.getLong(ranks.rank()));
                Files.copy(part, Channels.newOutputStream(joined));
            }
            Files.delete(part);
        }
        ranks.barrier();
        starts.add(end);
        return starts;
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
