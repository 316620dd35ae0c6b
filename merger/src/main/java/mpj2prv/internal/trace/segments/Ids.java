package mpj2prv.internal.trace.segments;

import java.io.Serializable;
import mpj2prv.internal.trace.Reference;

/** The id for each placeholder that any rank has handed out. */
public final class Ids implements Serializable {

    private final int[][] byCode = new int[1 << Item.LENGTH_BITS][0];

    public void set(Reference kind, int[] byPlaceholder) {
        byCode[kind.code()] = byPlaceholder;
    }

    /** {@code code} is a {@link Reference#code}. */
    public int of(int code, int placeholder) {
        return byCode[code][placeholder];
    }
}
