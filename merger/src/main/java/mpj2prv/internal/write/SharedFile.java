package mpj2prv.internal.write;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.atomic.AtomicLong;
import mpj2prv.internal.base.Failure;

/** One rank's handle on the trace while it is being written. Failures bear the name that the user chose. */
public final class SharedFile implements AutoCloseable {
    private final Path name;
    private final FileChannel channel;
    private final AtomicLong written = new AtomicLong();

    public SharedFile(Path staged, Path name) {
        this.name = name;
        try {
            channel = FileChannel.open(staged, StandardOpenOption.WRITE);
        } catch (IOException e) {
            throw Failure.writing(name, e);
        }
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
        try {
            channel.close();
        } catch (IOException e) {
            throw Failure.writing(name, e);
        }
    }
}
