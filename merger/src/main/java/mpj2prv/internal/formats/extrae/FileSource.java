package mpj2prv.internal.formats.extrae;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.concurrent.Semaphore;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.os.Machine;

/** Reads the whole records of a file. */
public final class FileSource implements RecordSource {
    /** Files stay open between reads while a quarter of the process's descriptors lasts. Others are opened for each. */
    private static final Semaphore MAY_STAY_OPEN = new Semaphore(Machine.openFileLimit() / 4);

    private final RecordFile file;
    private boolean staysOpen;
    private long offset;
    private FileChannel channel;

    public FileSource(RecordFile file, long firstRecord) {
        this.file = file;
        offset = firstRecord * file.format().recordBytes();
    }

    @Override
    public int fill(ByteBuffer buffer) {
        int length = (int) Math.min(buffer.capacity(), file.bytes() - offset);
        length -= length % file.format().recordBytes();
        buffer.clear().limit(length);
        try {
            while (buffer.hasRemaining()) {
                if (channel == null) {
                    channel = FileChannel.open(file.path());
                }
                if (channel.read(buffer, offset + buffer.position()) < 0) {
                    throw Failure.at(
                            file.path(),
                            offset + buffer.position(),
                            "the file shrank from " + file.bytes() + " bytes during the merge",
                            "merge again when nothing else is changing it");
                }
            }
        } catch (IOException e) {
            throw Failure.at(
                            file.path(),
                            offset,
                            "cannot read it: " + Failure.reason(e),
                            "check that it is still there and readable, and merge again")
                    .ofUnreadableFile();
        }
        offset += length;
        staysOpen = staysOpen || MAY_STAY_OPEN.tryAcquire();
        if (!staysOpen || file.bytes() - offset < file.format().recordBytes()) {
            close();
        }
        return length;
    }

    @Override
    public void close() {
        MAY_STAY_OPEN.release(staysOpen ? 1 : 0);
        staysOpen = false;
        try {
            if (channel != null) {
                channel.close();
                channel = null;
            }
        } catch (IOException e) {
            throw Failure.reading(file.path(), e);
        }
    }
}
