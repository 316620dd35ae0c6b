package mpj2prv.internal.symbols;

import mpj2prv.internal.base.Packer;
import mpj2prv.internal.base.Unpacker;

/**
 * An instruction, named in a way that address randomisation does not change.
 *
 * @param module its file's path during the run; empty if it lay in none
 * @param offset in that file, or with {@code linked} its address, for a run that recorded no mappings
 * @param named what the program itself said of the address, or {@link Place#UNKNOWN}
 */
public record Site(String module, long offset, boolean linked, Place named) implements Comparable<Site> {
    public static final Site NOWHERE = new Site("", 0, false, Place.UNKNOWN);

    @Override
    public int compareTo(Site other) {
        int order = module.compareTo(other.module);
        order = order != 0 ? order : Long.compare(offset, other.offset);
        order = order != 0 ? order : Boolean.compare(linked, other.linked);
        order = order != 0 ? order : named.function().compareTo(other.named.function());
        order = order != 0 ? order : named.file().compareTo(other.named.file());
        return order != 0 ? order : Integer.compare(named.line(), other.named.line());
    }

    public void pack(Packer out) {
        named.pack(out.putString(module).putLong(offset).putBoolean(linked));
    }

    public static Site unpack(Unpacker in) {
        return new Site(in.getString(), in.getLong(), in.getBoolean(), Place.unpack(in));
    }
}
