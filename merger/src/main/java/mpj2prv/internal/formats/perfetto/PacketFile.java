package mpj2prv.internal.formats.perfetto;

import java.io.IOException;
import java.util.concurrent.atomic.AtomicLong;
import mpj2prv.internal.formats.gzip.JoinedMember;
import mpj2prv.internal.formats.output.StagedOutput;
import mpj2prv.internal.runtime.job.JoinedFile;
import mpj2prv.internal.runtime.ranks.Ranks;

/** This rank's part of the file, plain or compressed, to which the sequences append their packets. */
final class PacketFile implements AutoCloseable {
    private final JoinedFile file;
    private final Ranks ranks;
    private final AtomicLong packetBytes = new AtomicLong();

    /** Null for a plain file. */
    private final JoinedMember gzip;

    PacketFile(StagedOutput output, int gzipLevel, Ranks ranks) throws IOException {
        this.ranks = ranks;
        file = new JoinedFile(output.path(), output.name().trace(), ranks);
        gzip = output.name().format().isCompressed() ? new JoinedMember(file, gzipLevel, ranks) : null;
    }

    /** Any thread may call this. */
    void append(byte[] packets, int length) {
        packetBytes.addAndGet(length);
        if (gzip == null) {
            file.append(packets, length);
        } else if (length > 0) {
            gzip.append(packets, length);
        }
    }

    /**
     * Joins the parts, once all sequences are flushed, and returns the bytes of all packets. All ranks call this
     * together.
     */
    long finish(Packets own) throws IOException {
        if (ranks.rank() < ranks.size() - 1) {
            byte[] padding = own.padding(file.size() + (gzip == null ? 0 : JoinedMember.STORED_OVERHEAD));
            if (gzip == null) {
                file.append(padding, padding.length);
            } else {
                gzip.appendStored(padding, padding.length);
            }
        }
        if (gzip != null) {
            gzip.finish(ranks);
        }
        file.join();
        return ranks.sum(packetBytes.get());
    }

    long writtenBytes() {
        return file.size();
    }

    @Override
    public void close() throws IOException {
        if (gzip != null) {
            gzip.close();
        }
        file.close();
    }
}
