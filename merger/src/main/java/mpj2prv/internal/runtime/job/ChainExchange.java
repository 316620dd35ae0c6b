package mpj2prv.internal.runtime.job;

import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import mpj2prv.internal.runtime.bytes.Packer;
import mpj2prv.internal.runtime.bytes.Unpacker;
import mpj2prv.internal.runtime.ranks.Ranks;
import mpj2prv.internal.runtime.store.Block;
import mpj2prv.internal.runtime.store.Chain;

/** Moves chains to the ranks that own them, block by block as they are, a bounded amount at a time. */
public final class ChainExchange {
    private static final int BATCH_BYTES = 1 << 19;

    /** A batch holds at least a block, so the memory for batches grows with the peers that are served at once. */
    private static final int PEERS_AT_ONCE = 32;

    private static final int BYTES_AT_ONCE = 2 << 20;

    /** The blocks that go to one rank, which are handed out batch by batch. */
    private static final class Parcel {
        private final IntFunction<Chain> chains;
        private final int end;
        private int index;
        private int nextBlock;

        Parcel(IntFunction<Chain> chains, int first, int end) {
            this.chains = chains;
            this.end = end;
            index = first;
        }

        /** Leaves {@code out} empty once all have gone. */
        void fill(Packer out, int bytes, Block block) {
            out.resize(0);
            while (index < end && out.size() < bytes) {
                Chain chain = chains.apply(index);
                if (nextBlock < chain.blocks()) {
                    pack(chain, index, nextBlock++, block, out);
                } else {
                    chain.release();
                    index++;
                    nextBlock = 0;
                }
            }
        }
    }

    private ChainExchange() {}

    /**
     * Every rank has a chain for each index. Afterwards the owner's holds the blocks of all, and the others are empty.
     *
     * @param firstOwned the first index that a rank owns; the next rank's is the end
     */
    public static void collect(Ranks ranks, IntFunction<Chain> chains, IntUnaryOperator firstOwned) {
        for (int first = 0; first < ranks.size(); first += PEERS_AT_ONCE) {
            Map<Integer, Parcel> parcels = new TreeMap<>();

            IntStream.range(first, Math.min(ranks.size(), first + PEERS_AT_ONCE))
                    .map(ranks::peerAt)
                    .filter(peer -> peer != ranks.rank())
                    .forEach(peer -> parcels.put(
                            peer, new Parcel(chains, firstOwned.applyAsInt(peer), firstOwned.applyAsInt(peer + 1))));
            swap(ranks, parcels, chains);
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

    private static void swap(Ranks ranks, Map<Integer, Parcel> parcels, IntFunction<Chain> chains) {
        Packer[] outgoing = Packer.several(ranks.size());
        Packer[] incoming = Packer.several(ranks.size());
        Block block = new Block();
        int bytes = Math.min(BATCH_BYTES, BYTES_AT_ONCE / Math.max(1, parcels.size()));
        while (!parcels.isEmpty()) {
            parcels.forEach((peer, parcel) -> parcel.fill(outgoing[peer], bytes, block));
            ranks.exchange(outgoing, incoming, parcels::containsKey);
            parcels.keySet().forEach(peer -> unpack(new Unpacker(incoming[peer]), chains));
            parcels.keySet().removeIf(peer -> outgoing[peer].size() == 0 && incoming[peer].size() == 0);
        }
    }
}
