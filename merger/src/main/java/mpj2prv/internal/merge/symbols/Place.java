package mpj2prv.internal.merge.symbols;

import java.io.Serializable;

/** A place in the source. */
public record Place(String function, String file, int line) implements Serializable {
    public static final String UNKNOWN_NAME = "??";
    public static final Place UNKNOWN = new Place(UNKNOWN_NAME, UNKNOWN_NAME, 0);

    public boolean hasFunction() {
        return !function.equals(UNKNOWN_NAME);
    }

    public boolean hasLine() {
        return !file.equals(UNKNOWN_NAME) && !file.isEmpty();
    }
}
