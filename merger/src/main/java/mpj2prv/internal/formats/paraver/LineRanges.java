package mpj2prv.internal.formats.paraver;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.LongAdder;
import mpj2prv.internal.formats.gzip.Member;
import mpj2prv.internal.formats.gzip.MemberReader;
import mpj2prv.internal.formats.gzip.MemberSpan;
import mpj2prv.internal.runtime.bytes.Packer;
import mpj2prv.internal.runtime.ranks.Ranks;

/**
 * Divides the records of a trace file into numbered ranges of whole lines, which threads and ranks read side by side. A
 * line or a gzip member belongs to the range in which it begins.
 */
abstract class LineRanges implements Closeable {
    /** Of a longer line only this much is read, and the parser refuses it. */
    static final int MOST_LINE_BYTES = 1 << 22;

    final int rangeBytes;
    final LongAdder readBytes = new LongAdder();

    private LineRanges(int rangeBytes) {
        this.rangeBytes = rangeBytes;
    }

    /** Each range has about {@code rangeBytes} of text. */
    static LineRanges open(TraceFile file, int rangeBytes, Ranks ranks) throws IOException {
        Optional<MemberSpan> members = file.members();
        return members.isPresent()
                ? new OfMembers(file.path(), members.get(), rangeBytes)
                : file.isCompressed() ? new OfStream(file, rangeBytes, ranks) : new OfText(file, rangeBytes);
    }

    /**
     * Prepares a round, in which each rank in turn gets as many ranges as it has {@code texts}. Returns whether more
     * rounds may follow. All ranks call this together.
     */
    abstract boolean beginRound(long firstOfNextRound, Packer[] texts) throws IOException;

    /** Fills {@code text}, unless {@link #beginRound} has, and returns where the range begins in it. Any thread may call this. */
    abstract int read(long range, Packer text) throws IOException;

    /** Whether {@link #beginRound} fills the texts. */
    boolean readsAhead() {
        return false;
    }

    /** Reads {@code bytes}, and then on to the end of the line. */
    static void readLines(InputStream in, int bytes, Packer text) throws IOException {
        text.resize(in.readNBytes(text.reserve(bytes), 0, bytes));
        for (int next; text.size() > 0 && text.array()[text.size() - 1] != '\n' && (next = in.read()) >= 0; ) {
            if (text.size() <= bytes + MOST_LINE_BYTES || next == '\n') {
                text.reserve(1)[text.size()] = (byte) next;
                text.resize(text.size() + 1);
            }
        }
    }

    private static final class OfText extends LineRanges {
        private static final int USUAL_LINE_BYTES = 512;

        private final FileChannel channel;
        private final long begin;
        private final long end;

        OfText(TraceFile file, int rangeBytes) throws IOException {
            super(rangeBytes);
            channel = FileChannel.open(file.path());
            begin = file.fileHeader().bytes();
            end = channel.size();
        }

        @Override
        boolean beginRound(long firstOfNextRound, Packer[] texts) {
            return begin + firstOfNextRound * rangeBytes < end;
        }

        @Override
        int read(long range, Packer text) throws IOException {
            // The byte before the range tells whether a line begins at its start. The header ends in a line end too.
            long from = begin + range * rangeBytes - 1;
            text.resize(0);
            append(from, rangeBytes + 1, text);
            int first = afterLineEnd(text, 0);
            if (first > rangeBytes || first < 0) {
                text.resize(0);
                return 0;
            }
            int last = afterLineEnd(text, rangeBytes);
            for (int more = USUAL_LINE_BYTES;
                    last < 0 && from + text.size() < end && text.size() <= rangeBytes + MOST_LINE_BYTES;
                    more *= 2) {
                append(from + text.size(), more, text);
                last = afterLineEnd(text, rangeBytes);
            }
            text.resize(last < 0 ? text.size() : last);
            readBytes.add(text.size() - first);
            return first;
        }

        /** -1 if there is none from there on. */
        private static int afterLineEnd(Packer text, int from) {
            for (int at = from; at < text.size(); at++) {
                if (text.array()[at] == '\n') {
                    return at + 1;
                }
            }
            return -1;
        }

        private void append(long from, int bytes, Packer text) throws IOException {
            int wanted = (int) Math.max(0, Math.min(bytes, end - from));
            ByteBuffer room = ByteBuffer.wrap(text.reserve(wanted), text.size(), wanted);
            while (room.hasRemaining()) {
                if (channel.read(room, from + wanted - room.remaining()) < 0) {
                    throw new IOException("it shrank while it was read");
                }
            }
            text.resize(text.size() + wanted);
        }

        @Override
        public void close() throws IOException {
            channel.close();
        }
    }

    /** Our own gzip. */
    private static final class OfMembers extends LineRanges {
        private record Inflater(MemberReader reader, Member member) {}

        private final Path path;
        private final MemberSpan span;
        private final long compressedBytes;

        /** Those that no thread is using now. */
        private final Queue<Inflater> idle = new ConcurrentLinkedQueue<>();

        OfMembers(Path path, MemberSpan span, int rangeBytes) {
            super(rangeBytes);
            this.path = path;
            this.span = span;
            compressedBytes =
                    1 + (long) (Math.min(1, (double) (span.end() - span.begin()) / span.textBytes()) * rangeBytes);
        }

        @Override
        boolean beginRound(long firstOfNextRound, Packer[] texts) {
            return span.begin() + firstOfNextRound * compressedBytes < span.end();
        }

        @Override
        int read(long range, Packer text) throws IOException {
            Inflater own = idle.poll();
            own = own == null ? new Inflater(new MemberReader(path, span), new Member()) : own;
            try {
                long before = own.reader.readBytes();
                text.resize(0);
                own.reader.choose(range * compressedBytes, compressedBytes);
                while (own.reader.next(own.member)) {
                    own.member.inflate(text);
                }
                readBytes.add(own.reader.readBytes() - before);
                return 0;
            } finally {
                idle.add(own);
            }
        }

        @Override
        public void close() throws IOException {
            for (Inflater own; (own = idle.poll()) != null; ) {
                own.member.close();
                own.reader.close();
            }
        }
    }

    /** Another tool's gzip cannot be entered in the middle, so rank 0 inflates the ranges of all. */
    private static final class OfStream extends LineRanges {
        private final InputStream in;
        private final Ranks ranks;

        OfStream(TraceFile file, int rangeBytes, Ranks ranks) throws IOException {
            super(rangeBytes);
            this.ranks = ranks;
            in = ranks.isRoot() ? new BufferedInputStream(file.body()) : InputStream.nullInputStream();
        }

        @Override
        boolean beginRound(long firstOfNextRound, Packer[] texts) throws IOException {
            Packer last = new Packer();
            for (Packer text : texts) {
                text.resize(0);
                if (ranks.isRoot()) {
                    readLines(in, rangeBytes, text);
                    last = text;
                } else {
                    ranks.swap(0, new Packer(), text);
                }
                readBytes.add(text.size());
            }
            Packer ofPeer = new Packer();
            for (int i = texts.length; ranks.isRoot() && i < texts.length * ranks.size(); i++) {
                ofPeer.resize(0);
                readLines(in, rangeBytes, ofPeer);
                ranks.swap(i / texts.length, ofPeer, new Packer());
                last = ofPeer;
            }
            return ranks.max(last.size()) > 0;
        }

        @Override
        boolean readsAhead() {
            return true;
        }

        @Override
        int read(long range, Packer text) {
            // It has been read with its round.
            return 0;
        }

        @Override
        public void close() throws IOException {
            in.close();
        }
    }
}
