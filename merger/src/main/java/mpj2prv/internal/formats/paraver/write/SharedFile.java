package mpj2prv.internal.formats.paraver.write;

import com.sun.nio.file.ExtendedOpenOption;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.atomic.AtomicLong;
import mpj2prv.internal.runtime.diagnostics.Failure;

/** One rank's handle on the trace while it is being written. Failures bear the name that the user chose. */
public final class SharedFile implements AutoCloseable {
    /** Smaller blocks are those of small traces, and would wait for the disk too often. */
    private static final int LEAST_DIRECT_BYTES = 1 << 20;

    private final Path name;
    private final Route route = new Route();
    private final FileChannel channel;
    private final AtomicLong written = new AtomicLong();

    /** Null where the file system has no direct writes. */
    private final FileChannel direct;

    private volatile boolean directWorks;

    public SharedFile(Path staged, Path name) {
        this.name = name;
        try {
            channel = FileChannel.open(staged, StandardOpenOption.WRITE);
        } catch (IOException e) {
            throw Failure.writing(name, e);
        }
        direct = openDirect(staged);
        directWorks = direct != null;
    }

    private static FileChannel openDirect(Path staged) {
        try {
            return FileChannel.open(staged, StandardOpenOption.WRITE, ExtendedOpenOption.DIRECT);
        } catch (IOException | UnsupportedOperationException e) {
            return null;
        }
    }

    /** The blocks must be aligned to their size, in memory and in the file. */
    void writeBlocks(ByteBuffer blocks, long offset) {
        boolean straight = directWorks && blocks.limit() >= LEAST_DIRECT_BYTES && route.prefersDirect();
        long began = System.nanoTime();
        try {
            if (straight) {
                written.addAndGet(direct.write(blocks, offset));
            }
        } catch (IOException e) {
            // If more than the route is at fault, the usual write fails too and says why.
            directWorks = false;
        }
        write(blocks, offset);
        route.took(straight, System.nanoTime() - began, blocks.limit());
    }

    void write(ByteBuffer bytes, long offset) {
        try {
            while (bytes.hasRemaining()) {
                written.addAndGet(channel.write(bytes, offset + bytes.position()));
            }
        } catch (IOException e) {
            throw Failure.writing(name + ", byte " + (offset + bytes.position()), e);
        }
    }

    public long writtenBytes() {
        return written.get();
    }

    /** Each rank must do this itself, since each node caches what it wrote. */
    public void forceToDisk() {
        try {
            channel.force(true);
        } catch (IOException e) {
            throw Failure.writing(name, e);
        }
    }

    /** On a network file system, this is where a full disk may first show. */
    @Override
    public void close() {
        try (direct) {
            channel.close();
        } catch (IOException e) {
            throw Failure.writing(name, e);
        }
    }
}
