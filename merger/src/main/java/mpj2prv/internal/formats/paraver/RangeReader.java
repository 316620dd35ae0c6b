package mpj2prv.internal.formats.paraver;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Optional;
import mpj2prv.internal.formats.gzip.MemberReader;
import mpj2prv.internal.formats.gzip.MemberSpan;
import mpj2prv.internal.runtime.base.Packer;
import mpj2prv.internal.runtime.ranks.Ranks;

/** Shares the reading of a file's records out: in each round, the ranks take consecutive ranges. */
abstract class RangeReader implements AutoCloseable {
    /** Each range has about {@code textBytes} of text. */
    static RangeReader open(TraceFile file, int textBytes, Ranks ranks) throws IOException {
        Optional<MemberSpan> members = file.members();
        if (members.isPresent()) {
            return new OfMembers(file.path(), members.get(), textBytes, ranks);
        }
        return new OfText(file, textBytes, ranks);
    }

    /** This rank's range of the round. All ranks call this together. */
    abstract Piece.Source take(long round) throws IOException;

    /** Once any rank says so, all ranges have been taken. */
    abstract boolean hasEnded();

    abstract long readBytes();

    @Override
    public abstract void close() throws IOException;

    private static final class OfMembers extends RangeReader {
        private final MemberReader reader;
        private final Ranks ranks;
        private final long totalBytes;
        private final long rangeBytes;
        private boolean ended;

        OfMembers(Path path, MemberSpan span, int textBytes, Ranks ranks) throws IOException {
            this.ranks = ranks;
            reader = new MemberReader(path, span);
            totalBytes = span.end() - span.begin();
            rangeBytes = 1 + (long) (Math.min(1, (double) totalBytes / span.textBytes()) * textBytes);
        }

        @Override
        Piece.Source take(long round) throws IOException {
            long from = (round * ranks.size() + ranks.rank()) * rangeBytes;
            reader.choose(from, rangeBytes);
            ended = from + rangeBytes >= totalBytes;
            return () -> new MemberPiece(reader);
        }

        @Override
        boolean hasEnded() {
            return ended;
        }

        @Override
        long readBytes() {
            return reader.readBytes();
        }

        @Override
        public void close() throws IOException {
            reader.close();
        }
    }

    /** Another tool's gzip cannot be entered in the middle, so there rank 0 inflates the ranges of all. */
    private static final class OfText extends RangeReader {
        private final InputStream in;
        private final LineRanges ranges;
        private final Ranks ranks;
        private final int rangeBytes;
        private final boolean relayed;
        private final Packer text = new Packer();
        private final Packer ofPeer = new Packer();
        private long readBytes;

        OfText(TraceFile file, int rangeBytes, Ranks ranks) throws IOException {
            this.ranks = ranks;
            this.rangeBytes = rangeBytes;
            relayed = file.isCompressed();
            in = relayed && !ranks.isRoot() ? InputStream.nullInputStream() : file.body();
            ranges = new LineRanges(in, BodyReader.MAX_LINE_BYTES);
        }

        @Override
        Piece.Source take(long round) throws IOException {
            long range = round * ranks.size() + ranks.rank();
            if (relayed && !ranks.isRoot()) {
                text.resize(0);
                ranks.swap(0, new Packer(), text);
            } else {
                ranges.take(range * rangeBytes, rangeBytes, text);
            }
            for (int peer = 1; relayed && ranks.isRoot() && peer < ranks.size(); peer++) {
                ranges.take((range + peer) * rangeBytes, rangeBytes, ofPeer);
                ranks.swap(peer, ofPeer, new Packer());
            }
            readBytes += text.size();
            return new TextPieces(new ByteArrayInputStream(text.array(), 0, text.size()));
        }

        @Override
        boolean hasEnded() {
            return ranges.hasEnded();
        }

        @Override
        long readBytes() {
            return readBytes;
        }

        @Override
        public void close() throws IOException {
            in.close();
        }
    }
}
