package mpj2prv.internal.formats.paraver;

import it.unimi.dsi.fastutil.bytes.ByteArrays;
import java.io.IOException;
import mpj2prv.internal.formats.gzip.Member;
import mpj2prv.internal.formats.gzip.MemberReader;

/** A member of one of our own gzip files. The threads take turns only to read it, and inflate side by side. */
final class MemberPiece extends Piece {
    private final MemberReader reader;
    private final Member member = new Member();

    MemberPiece(MemberReader reader) {
        this.reader = reader;
    }

    @Override
    boolean take() throws IOException {
        return reader.next(member);
    }

    @Override
    void complete() throws IOException {
        length = member.textLength();
        bytes = ByteArrays.grow(bytes, length + RecordParser.SLACK, 0);
        member.inflate(bytes);
    }

    @Override
    public void close() {
        member.close();
    }
}
