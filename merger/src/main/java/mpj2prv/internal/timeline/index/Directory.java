package mpj2prv.internal.timeline.index;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import mpj2prv.internal.runtime.bytes.Packer;
import mpj2prv.internal.runtime.bytes.Unpacker;
import mpj2prv.internal.trace.Definitions;
import mpj2prv.internal.trace.Labels;
import mpj2prv.internal.trace.Roles;
import mpj2prv.internal.trace.SameNames;

/**
 * The last block of an index: what it was built from, and where its trees are.
 *
 * @param labelKey what the building took from the labels: see {@link #labelKeyOf}
 * @param roots a tree without records has {@link Extent#NONE}
 */
record Directory(
        Stamp stamp, long labelKey, IndexShape shape, long endTime, LongList partStarts, Map<Layer, Extent[]> roots) {
    static Directory unpack(Unpacker in) {
        Stamp stamp = new Stamp(in.getLong(), in.getLong(), in.getInt());
        long labelKey = in.getLong();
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
        return new Directory(stamp, labelKey, shape, endTime, partStarts, roots);
    }

    Packer pack() {
        Packer out = new Packer();
        out.putLong(stamp.bytes()).putLong(stamp.modifiedNanos()).putInt(stamp.checksumOfEnds());
        out.putLong(labelKey)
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

    /** Sums up all that the building takes from the labels, but for which layers hold amounts. */
    static long labelKeyOf(Definitions definitions) {
        Labels labels = definitions.labels();
        return HashCommon.mix((long) Roles.KnownCounter.INSTRUCTIONS.typeIn(labels) << Integer.SIZE
                        | Integer.toUnsignedLong(Roles.KnownCounter.CYCLES.typeIn(labels)))
                + new SameNames(definitions).digest();
    }

    /**
     * New labels or colours need no new index, unless they change the label key, or turn a layer's amounts into names
     * or back.
     */
    boolean fits(Stamp current, Definitions definitions) {
        return stamp.equals(current)
                && labelKey == labelKeyOf(definitions)
                && roots.keySet().stream()
                        .allMatch(layer -> layer.readings() == Layer.isCounter(layer.id(), definitions)
                                && layer.numeric() == (layer.distinct() > Layer.mostNames(layer.id(), definitions)));
    }
}
