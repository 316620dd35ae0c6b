package mpj2prv.internal.merge.symbols;

import java.io.Serializable;
import mpj2prv.internal.runtime.bytes.ByteText;

/**
 * An instruction, named in a way that address randomisation does not change.
 *
 * @param module its file's path during the run, as {@link ByteText}; empty if it lay in none
 * @param offset in that file, or with {@code linked} its address, where no mapping is known to hold it
 * @param endsCall whether it is the byte before a return address
 * @param named what the program itself said of the address, or {@link Place#UNKNOWN}
 */
public record Site(String module, long offset, boolean linked, boolean endsCall, Place named)
        implements Comparable<Site>, Serializable {
    /** The module's name and the offset, which is all that tells sites without a source line apart. */
    public String position() {
        return (linked ? "" : Modules.baseName(module) + "+") + "0x" + Long.toHexString(offset);
    }

    @Override
    public int compareTo(Site other) {
        int order = comparePositions(other);
        order = order != 0 ? order : Boolean.compare(endsCall, other.endsCall);
        order = order != 0 ? order : named.function().compareTo(other.named.function());
        order = order != 0 ? order : named.file().compareTo(other.named.file());
        return order != 0 ? order : Integer.compare(named.line(), other.named.line());
    }

    public int comparePositions(Site other) {
        int order = module.compareTo(other.module);
        order = order != 0 ? order : Long.compare(offset, other.offset);
        return order != 0 ? order : Boolean.compare(linked, other.linked);
    }
}
