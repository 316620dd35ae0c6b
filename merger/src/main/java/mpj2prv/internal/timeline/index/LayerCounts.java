package mpj2prv.internal.timeline.index;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.io.Serializable;
import mpj2prv.internal.trace.Definitions;

/** What has been seen of a layer's values. Those of several folds and ranks add up. */
final class LayerCounts implements Serializable {
    private final long id;

    private final int mostNames;
    private final LongSet values = new LongOpenHashSet();
    private long smallValues;
    private long records;
    private long least = -1;
    private long most;

    LayerCounts(long id, Definitions definitions) {
        this.id = id;

        mostNames = Layer.mostNames(id, definitions);
    }

    void count(long value) {
        records++;
        // Nearly all names are small numbers, and a bit is cheaper to look up than a set.
        long bit = value >= 0 && value < Long.SIZE ? 1L << value : 0;
        if ((smallValues & bit) == 0) {
            smallValues |= bit;
            widen(value, value);
            name(value);
        }
    }

    private void widen(long low, long high) {
        least = low != 0 && Long.compareUnsigned(low, least) < 0 ? low : least;
        most = Long.compareUnsigned(high, most) > 0 ? high : most;
    }

    private void name(long value) {
        if (values.size() <= mostNames) {
            values.add(value);
        }
    }

    LayerCounts plus(LayerCounts other) {
        records += other.records;
        widen(other.least, other.most);
        other.values.forEach(this::name);
        return this;
    }

    Layer layer(Definitions definitions) {
        return Layer.of(id, records, values.size(), most == 0 ? 0 : least, most, definitions);
    }
}
