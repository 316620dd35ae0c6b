package mpj2prv.internal.index;

import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.List;
import mpj2prv.internal.base.Packer;
import mpj2prv.internal.base.Unpacker;

/** A node of a tree over time. Children are read when first needed, and forgotten if memory runs short. */
final class Node {
    /** All records of a subtree, drawn in bins of 2^binBits nanoseconds. Small subtrees have none. */
    record Summary(Block pieces, int binBits) {
        static final Summary NONE = new Summary(Block.NONE, 0);
    }

    /** The subtree's earliest begin. */
    final long begin;
    /** The subtree's latest end. */
    final long end;
    /** The records that fit in neither child. */
    final Block own;

    final Summary byThread;
    final Summary byGroup;
    private final List<Block> childBlocks;
    private volatile SoftReference<List<Node>> children = new SoftReference<>(null);

    Node(long begin, long end, Block own, Summary byThread, Summary byGroup, List<Block> childBlocks) {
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
                Block.unpack(in),
                new Summary(Block.unpack(in), in.getInt()),
                new Summary(Block.unpack(in), in.getInt()),
                in.getBoolean() ? List.of(Block.unpack(in), Block.unpack(in)) : List.of());
    }

    void pack(Packer out) {
        own.pack(out.putLong(begin).putLong(end));
        for (Summary summary : List.of(byThread, byGroup)) {
            summary.pieces().pack(out);
            out.putInt(summary.binBits());
        }
        out.putBoolean(!childBlocks.isEmpty());
        childBlocks.forEach(child -> child.pack(out));
    }

    boolean touches(long from, long to) {
        return begin <= to && end >= from;
    }

    List<Node> children(BlockReader reader) {
        List<Node> known = children.get();
        if (known == null) {
            known = new ArrayList<>();
            for (Block child : childBlocks) {
                known.add(unpack(reader.read(child)));
            }
            children = new SoftReference<>(known);
        }
        return known;
    }
}
