package mpj2prv.internal.match;

import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import mpj2prv.internal.base.Packer;
import mpj2prv.internal.base.Unpacker;
import mpj2prv.internal.ranks.Ranks;
import mpj2prv.internal.store.Block;
import mpj2prv.internal.store.Chain;

/** Moves chains to the ranks that own them, block by block as they are, a bounded amount at a time. */
public final class ChainExchange {
    private static final int BATCH_BYTES = 1 << 19;

    private ChainExchange() {}

    /**
     * Every rank has a chain for each index. Afterwards the owner's holds the blocks of all, and the others are empty.
     *
     * @param firstOwned the first index that a rank owns; the next rank's is the end
     */
    public static void collect(Ranks ranks, IntFunction<Chain> chains, IntUnaryOperator firstOwned) {
        for (int step = 0; step < ranks.size(); step++) {
            int peer = Math.floorMod(step - ranks.rank(), ranks.size());
            if (peer != ranks.rank()) {
                swap(ranks, peer, chains, firstOwned.applyAsInt(peer), firstOwned.applyAsInt(peer + 1));
            }
        }
    }

    private static void swap(Ranks ranks, int peer, IntFunction<Chain> chains, int first, int end) {
        Packer outgoing = new Packer();
        Packer incoming = new Packer();
        Block block = new Block();
        int index = first;
        int next = 0;
        do {
            outgoing.resize(0);
            incoming.resize(0);
            while (index < end && outgoing.size() < BATCH_BYTES) {
                Chain chain = chains.apply(index);
                if (next == chain.blocks()) {
                    chain.release();
                    index++;
                    next = 0;
                    continue;
                }
                chain.load(next, block);
                int length = block.end() - block.start();
                outgoing.putInt(index).putLong(chain.stamp(next++)).putInt(length);
                outgoing.append(block.bytes(), block.start(), length);
            }
            ranks.swap(peer, outgoing, incoming);
            for (Unpacker in = new Unpacker(incoming); in.hasMore(); ) {
                Chain chain = chains.apply(in.getInt());
                long stamp = in.getLong();
                int length = in.getInt();
                chain.append(in.array(), in.skip(length), length, stamp);
            }
        } while (outgoing.size() > 0 || incoming.size() > 0);
    }
}
