package mpj2prv.internal.formats.paraver;

import it.unimi.dsi.fastutil.bytes.ByteArrays;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import mpj2prv.internal.runtime.base.Failure;
import mpj2prv.internal.runtime.base.Workers;
import mpj2prv.internal.trace.Records;

/**
 * Each thread repeats three steps: take the next piece of the file, parse it, and visit it in its turn. Only the
 * parsing overlaps, but that is most of the work, and a piece stays in one core's cache through all three.
 */
final class BodyReader {
    private static final int PIECE_BYTES = 1 << 17;
    static final int MAX_LINE_BYTES = 1 << 22;
    /** With more threads than this, reading and visiting, which take turns, are the limit. */
    private static final int USEFUL_THREADS = 8;

    /** Whole lines, the last one ended. */
    private static final class Piece {
        byte[] bytes = new byte[PIECE_BYTES + RecordParser.SLACK];
        int length;
        long number;
        boolean overlong;
    }

    private final Path path;
    private final InputStream in;
    private final FileHeader header;
    private final LongSupplier openEnds;

    // Guarded by the lock on "in".
    private byte[] unfinishedLine = new byte[0];
    private long piecesTaken;
    private boolean exhausted;

    // Guarded by the lock on "this".
    private long piecesVisited;
    private long linesVisited;
    private boolean failed;

    BodyReader(Path path, InputStream in, FileHeader header, long linesBefore, LongSupplier openEnds) {
        this.openEnds = openEnds;
        this.path = path;
        this.in = in;
        this.header = header;
        linesVisited = linesBefore;
    }

    /** Returns the number of the last line that has an end. */
    long run(Workers workers, Consumer<Records> visitor, TraceFile.Faults faults) {
        workers.forEach(Math.min(workers.count(), USEFUL_THREADS), (worker, index) -> work(visitor, faults));
        // The last piece is given a line end of its own.
        return linesVisited - 1;
    }

    private void work(Consumer<Records> visitor, TraceFile.Faults faults) {
        try {
            Piece piece = new Piece();
            RecordParser parser = new RecordParser(header);
            while (take(piece)) {
                parser.parse(piece.bytes, piece.length);
                long linesBefore = awaitTurn(piece.number);
                if (linesBefore < 0) {
                    return;
                }
                if (piece.overlong) {
                    faults.malformed(
                            linesBefore + 1,
                            "the line is longer than the limit of " + MAX_LINE_BYTES
                                    + " bytes, so reading stopped there");
                }
                visitor.accept(parser.records(linesBefore, faults, openEnds));
                endTurn(parser.lines());
            }
        } catch (IOException e) {
            fail();
            throw TraceFile.failure(path, e);
        } catch (RuntimeException | Error e) {
            fail();
            throw e;
        }
    }

    private boolean take(Piece piece) throws IOException {
        synchronized (in) {
            if (exhausted) {
                return false;
            }
            exhausted = true; // Stays so if reading fails.
            piece.number = piecesTaken++;
            piece.length = 0;
            int filled = unfinishedLine.length;
            makeRoom(piece, filled);
            System.arraycopy(unfinishedLine, 0, piece.bytes, 0, filled);
            while (piece.length == 0) {
                if (filled > MAX_LINE_BYTES) {
                    piece.overlong = true;
                    return true;
                }
                int wanted = makeRoom(piece, filled);
                int got = in.readNBytes(piece.bytes, filled, wanted);
                filled += got;
                if (got < wanted) {
                    piece.bytes[filled] = '\n';
                    piece.length = filled + 1;
                    return true;
                }
                piece.length = endOfLastLine(piece.bytes, filled);
            }
            unfinishedLine = Arrays.copyOfRange(piece.bytes, piece.length, filled);
            exhausted = false;
            return true;
        }
    }

    /** Returns how many bytes to read next. */
    private static int makeRoom(Piece piece, int filled) {
        int wanted = Math.max(PIECE_BYTES / 2, PIECE_BYTES - filled);
        piece.bytes = ByteArrays.grow(piece.bytes, filled + wanted + RecordParser.SLACK);
        return wanted;
    }

    private static int endOfLastLine(byte[] bytes, int filled) {
        int end = filled;
        while (end > 0 && bytes[end - 1] != '\n') {
            end--;
        }
        return end;
    }

    /** Returns the number of lines before the piece, or -1 if another thread has failed. */
    private synchronized long awaitTurn(long piece) {
        try {
            while (piecesVisited != piece && !failed) {
                wait();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Failure("interrupted while reading " + path);
        }
        return failed ? -1 : linesVisited;
    }

    private synchronized void endTurn(int lines) {
        piecesVisited++;
        linesVisited += lines;
        notifyAll();
    }

    private synchronized void fail() {
        failed = true;
        notifyAll();
    }
}
