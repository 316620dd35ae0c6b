package mpj2prv.internal.formats.paraver;

import java.io.IOException;
import java.nio.file.Path;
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

    static final int MAX_LINE_BYTES = 1 << 22;
    /** With more threads than this, reading and visiting, which take turns, are the limit. */
    private static final int USEFUL_THREADS = 8;

    private final Path path;
    private final Piece.Source source;
    private final FileHeader header;
    private final LongSupplier openEnds;
    private final LineTotals totals;

    // Guarded by the lock on "source".
    private long piecesTaken;

    // Guarded by the lock on "this".
    private long piecesVisited;
    private long linesVisited;
    private boolean failed;

    BodyReader(
            Path path,
            Piece.Source source,
            FileHeader header,
            long linesBefore,
            LongSupplier openEnds,
            LineTotals totals) {
        this.totals = totals;
        this.openEnds = openEnds;
        this.path = path;
        this.source = source;
        this.header = header;
        linesVisited = linesBefore;
    }

    /** Returns the number of the last line. */
    long run(Workers workers, Consumer<Records> visitor, TraceFile.Faults faults) {
        workers.forEach(Math.min(workers.count(), USEFUL_THREADS), (worker, index) -> work(visitor, faults));
        return linesVisited;
    }

    private void work(Consumer<Records> visitor, TraceFile.Faults faults) {
        try (Piece piece = source.newPiece()) {
            RecordParser parser = new RecordParser(header);
            for (long number; (number = take(piece)) >= 0; ) {
                piece.complete();
                parser.parse(piece.bytes, piece.length);
                parser.addTo(totals);
                long linesBefore = awaitTurn(number);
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

    /** Returns the piece's number, or -1 after the last. */
    private long take(Piece piece) throws IOException {
        synchronized (source) {
            return piece.take() ? piecesTaken++ : -1;
        }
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
