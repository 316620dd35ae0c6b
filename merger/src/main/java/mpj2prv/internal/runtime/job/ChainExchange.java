package mpj2prv.internal.runtime.job;

import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import mpj2prv.internal.runtime.bytes.Packer;
import mpj2prv.internal.runtime.bytes.Unpacker;
import mpj2prv.internal.runtime.ranks.Ranks;
import mpj2prv.internal.runtime.store.Block;
import mpj2prv.internal.runtime.store.Chain;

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

    /** Copies rank 0's chains into the other ranks', which are empty. */
    public static void broadcast(Ranks ranks, Chain[] chains) {
        Block block = new Block();
        // On rank 0, the chain and the block that come next.
        int[] next = new int[2];
        for (boolean more = true; more; ) {
            Unpacker in = ranks.broadcast(out -> {
                while (next[0] < chains.length && out.size() < BATCH_BYTES) {
                    if (next[1] < chains[next[0]].blocks()) {
                        pack(chains[next[0]], next[0], next[1]++, block, out);
                    } else {
                        next[0]++;
                        next[1] = 0;
                    }
                }
            });
            more = in.hasMore();
            if (!ranks.isRoot()) {
                unpack(in, index -> chains[index]);
            }
        }
    }

    private static void pack(Chain chain, int index, int blockNumber, Block block, Packer out) {
        chain.load(blockNumber, block);
        int length = block.end() - block.start();
        out.putInt(index).putLong(chain.stamp(blockNumber)).putInt(length);
        out.append(block.bytes(), block.start(), length);
    }

    private static void unpack(Unpacker in, IntFunction<Chain> chains) {
        while (in.hasMore()) {
            Chain chain = chains.apply(in.getInt());
            long stamp = in.getLong();
            int length = in.getInt();
            chain.append(in.array(), in.skip(length), length, stamp);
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
                pack(chain, index, next++, block, outgoing);
            }
            ranks.swap(peer, outgoing, incoming);
            unpack(new Unpacker(incoming), chains);
        } while (outgoing.size() > 0 || incoming.size() > 0);
    }
}
