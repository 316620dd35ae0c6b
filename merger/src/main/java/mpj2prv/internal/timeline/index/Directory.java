package mpj2prv.internal.timeline.index;

import it.unimi.dsi.fastutil.longs.LongList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import mpj2prv.internal.runtime.base.Packer;
import mpj2prv.internal.runtime.base.Unpacker;
import mpj2prv.internal.trace.Definitions;
import mpj2prv.internal.trace.Roles;

/**
 * The last block of an index: what it was built from, and where its trees are.
 *
 * @param ipcTypes the counters that the labels named as instructions and cycles
 * @param roots a tree without records has {@link Extent#NONE}
 */
record Directory(
        Stamp stamp, long ipcTypes, IndexShape shape, long endTime, LongList partStarts, Map<Layer, Extent[]> roots) {
    static Directory unpack(Unpacker in) {
        Stamp stamp = new Stamp(in.getLong(), in.getLong(), in.getInt());
        long ipcTypes = in.getLong();
        IndexShape shape = new IndexShape(in.getInt(), in.getInt(), in.getInt(), in.getInt());
        long endTime = in.getLong();
        LongList partStarts = LongList.of(in.getLongs());
        Map<Layer, Extent[]> roots = new LinkedHashMap<>();
        while (in.hasMore()) {
            Layer layer = new Layer(
                    in.getLong(),
                    in.getLong(),
                    in.getInt(),
                    in.getBoolean(),
                    in.getLong(),
                    in.getLong(),
                    in.getBoolean(),
                    in.getBoolean());
            Extent[] bands = new Extent[shape.trees(layer.id())];
            Arrays.setAll(bands, unused -> Extent.unpack(in));
            roots.put(layer, bands);
        }
        return new Directory(stamp, ipcTypes, shape, endTime, partStarts, roots);
    }

    Packer pack() {
        Packer out = new Packer();
        out.putLong(stamp.bytes()).putLong(stamp.modifiedNanos()).putInt(stamp.checksumOfEnds());
        out.putLong(ipcTypes)
                .putInt(shape.threads())
                .putInt(shape.bandBits())
                .putInt(shape.groupBits())
                .putInt(shape.leafRecords());
        out.putLong(endTime).putLongs(partStarts.toLongArray());
        roots.forEach((layer, bands) -> {
            out.putLong(layer.id())
                    .putLong(layer.records())
                    .putInt(layer.distinct())
                    .putBoolean(layer.numeric());
            out.putLong(layer.least())
                    .putLong(layer.most())
                    .putBoolean(layer.readings())
                    .putBoolean(layer.nests());
            for (Extent root : bands) {
                root.pack(out);
            }
        });
        return out;
    }

    static long ipcTypesOf(Definitions definitions) {
        return (long) Roles.KnownCounter.INSTRUCTIONS.typeIn(definitions.labels()) << Integer.SIZE
                | Integer.toUnsignedLong(Roles.KnownCounter.CYCLES.typeIn(definitions.labels()));
    }

    /** New labels or colours need no new index, unless they change the IPC, or turn a layer's amounts into names or back. */
    boolean fits(Stamp current, Definitions definitions) {
        return stamp.equals(current)
                && ipcTypes == ipcTypesOf(definitions)
                && roots.keySet().stream()
                        .allMatch(layer ->
                                layer.numeric() == (layer.distinct() > Layer.mostNames(layer.id(), definitions)));
    }
}
