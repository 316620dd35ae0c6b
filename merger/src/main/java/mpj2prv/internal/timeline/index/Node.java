package mpj2prv.internal.timeline.index;

import it.unimi.dsi.fastutil.longs.Long2LongArrayMap;
import it.unimi.dsi.fastutil.longs.Long2LongMap;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.List;
import mpj2prv.internal.runtime.bytes.Packer;
import mpj2prv.internal.runtime.bytes.Unpacker;

/** A node of a tree over time. Children are read when first needed, and forgotten if memory runs short. */
final class Node {
    /** All records of a subtree, drawn in bins of 2^binBits nanoseconds. Small subtrees have none. */
    record Summary(Extent pieces, int binBits) {
        static final Summary NONE = new Summary(Extent.NONE, 0);
    }

    /** The subtree's earliest begin. */
    final long begin;
    /** The subtree's latest end. */
    final long end;
    /** The records that fit in neither child. */
    final Extent own;

    final Summary byThread;
    final Summary byGroup;

    /** For each name in the subtree, the length of its longest record. It lets a search pass the subtree by. */
    final Long2LongMap longest;

    private final List<Extent> childBlocks;
    private volatile SoftReference<List<Node>> children = new SoftReference<>(null);

    Node(
            long begin,
            long end,
            Extent own,
            Summary byThread,
            Summary byGroup,
            List<Extent> childBlocks,
            Long2LongMap longest) {
        this.longest = longest;
        this.begin = begin;
        this.end = end;
        this.own = own;
        this.byThread = byThread;
        this.byGroup = byGroup;
        this.childBlocks = childBlocks;
    }

    static Node unpack(Unpacker in) {
        return new Node(
                in.getLong(),
                in.getLong(),
                Extent.unpack(in),
                new Summary(Extent.unpack(in), in.getInt()),
                new Summary(Extent.unpack(in), in.getInt()),
                in.getBoolean() ? List.of(Extent.unpack(in), Extent.unpack(in)) : List.of(),
                new Long2LongArrayMap(in.getLongs(), in.getLongs()));
    }

    void pack(Packer out) {
        own.pack(out.putLong(begin).putLong(end));
        for (Summary summary : List.of(byThread, byGroup)) {
            summary.pieces().pack(out);
            out.putInt(summary.binBits());
        }
        out.putBoolean(!childBlocks.isEmpty());
        childBlocks.forEach(child -> child.pack(out));
        out.putLongs(longest.keySet().toLongArray()).putLongs(longest.values().toLongArray());
    }

    boolean touches(long from, long to) {
        return begin <= to && end >= from;
    }

    List<Node> children(BlockReader reader) {
        List<Node> known = children.get();
        if (known == null) {
            known = new ArrayList<>();
            for (Extent child : childBlocks) {
                known.add(unpack(reader.read(child)));
            }
            children = new SoftReference<>(known);
        }
        return known;
    }
}
