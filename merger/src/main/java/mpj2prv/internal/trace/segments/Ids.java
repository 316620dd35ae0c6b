package mpj2prv.internal.trace.segments;

import java.util.List;
import mpj2prv.internal.runtime.base.Packer;
import mpj2prv.internal.runtime.base.Unpacker;
import mpj2prv.internal.trace.Reference;

/** The id for each placeholder that any rank has handed out. */
public final class Ids {
    private static final List<Reference> KINDS = List.of(Reference.values());

    private final int[][] byCode = new int[1 << Item.LENGTH_BITS][0];

    public void set(Reference kind, int[] byPlaceholder) {
        byCode[kind.code()] = byPlaceholder;
    }

    /** {@code code} is a {@link Reference#code}. */
    public int of(int code, int placeholder) {
        return byCode[code][placeholder];
    }

    public void pack(Packer out) {
        for (Reference kind : KINDS) {
            out.putInts(byCode[kind.code()]);
        }
    }

    public static Ids unpack(Unpacker in) {
        Ids ids = new Ids();
        for (Reference kind : KINDS) {
            ids.set(kind, in.getInts());
        }
        return ids;
    }
}
