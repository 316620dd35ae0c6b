package mpj2prv.internal.formats.paraver;

import it.unimi.dsi.fastutil.bytes.ByteArrays;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** Cuts a stream of text into pieces. */
final class TextPieces implements Piece.Source {
    private static final int PIECE_BYTES = 1 << 17;

    private final InputStream in;
    private byte[] unfinishedLine = new byte[0];
    private boolean exhausted;

    TextPieces(InputStream in) {
        this.in = in;
    }

    @Override
    public Piece newPiece() {
        return new Piece() {
            @Override
            boolean take() throws IOException {
                return !exhausted && fill(this);
            }
        };
    }

    private boolean fill(Piece piece) throws IOException {
        exhausted = true; // Stays so if reading fails.
        piece.length = 0;
        int filled = unfinishedLine.length;
        makeRoom(piece, filled);
        System.arraycopy(unfinishedLine, 0, piece.bytes, 0, filled);
        while (piece.length == 0) {
            if (filled > BodyReader.MAX_LINE_BYTES) {
                piece.overlong = true;
                return true;
            }
            int wanted = makeRoom(piece, filled);
            int got = in.readNBytes(piece.bytes, filled, wanted);
            filled += got;
            if (got < wanted) {
                boolean unended = filled > 0 && piece.bytes[filled - 1] != '\n';
                piece.bytes[filled] = '\n';
                piece.length = filled + (unended ? 1 : 0);
                return true;
            }
            piece.length = endOfLastLine(piece.bytes, filled);
        }
        unfinishedLine = Arrays.copyOfRange(piece.bytes, piece.length, filled);
        exhausted = false;
        return true;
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
}
