package mpj2prv.internal.formats.extrae;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import mpj2prv.internal.runtime.base.Failure;

/** Reads the whole records of a file. */
public final class FileSource implements RecordSource {
    private final RecordFile file;
    private final boolean keepOpen;
    private long offset;
    private FileChannel channel;

    /** Without {@code keepOpen} the file is opened for each read, so that descriptors do not follow the inputs. */
    public FileSource(RecordFile file, long firstRecord, boolean keepOpen) {
        this.file = file;
        this.keepOpen = keepOpen;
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
        if (!keepOpen || length == 0) {
            close();
        }
        return length;
    }

    @Override
    public void close() {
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
