package mpj2prv.internal.merge.symbols;

import mpj2prv.internal.runtime.base.Packer;
import mpj2prv.internal.runtime.base.Unpacker;

/** A place in the source. */
public record Place(String function, String file, int line) {
    public static final String UNKNOWN_NAME = "??";
    public static final Place UNKNOWN = new Place(UNKNOWN_NAME, UNKNOWN_NAME, 0);

    public boolean hasFunction() {
        return !function.equals(UNKNOWN_NAME);
    }

    public boolean hasLine() {
        return !file.equals(UNKNOWN_NAME) && !file.isEmpty();
    }

    public void pack(Packer out) {
        out.putString(function).putString(file).putInt(line);
    }

    public static Place unpack(Unpacker in) {
        return new Place(in.getString(), in.getString(), in.getInt());
    }
}
