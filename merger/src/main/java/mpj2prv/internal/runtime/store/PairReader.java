package mpj2prv.internal.runtime.store;

import mpj2prv.internal.runtime.bytes.Bytes;
import mpj2prv.internal.runtime.bytes.Unchecked;

/** A cursor over the pairs that a {@link PairWriter} put in a chain. */
public final class PairReader {
    public long first;
    public long second;

    private final Chain chain;
    private final Block block = new Block();
    private final int endBlock;
    private int nextBlock;
    private byte[] bytes;
    private int position;
    private int end;

    /** Of the blocks that the chain has by now. */
    public PairReader(Chain chain) {
        this(chain, 0, chain.blocks());
    }

    private PairReader(Chain chain, int firstBlock, int endBlock) {
        this.chain = chain;
        this.endBlock = endBlock;
        nextBlock = firstBlock;
    }

    /** Of the blocks that bear this stamp. The chain's stamps must not fall. */
    public static PairReader ofStamp(Chain chain, long stamp) {
        return new PairReader(chain, chain.blocksUpTo(stamp - 1), chain.blocksUpTo(stamp));
    }

    public boolean next() {
        if (position == end && !loadBlock()) {
            return false;
        }
        byte[] in = bytes;
        long at = position;
        int lengths = Unchecked.getByte(in, at);
        long firstWord = Unchecked.getLong(in, at + 1);
        long secondWord = Unchecked.getLong(in, at + 1 + (lengths & 15));
        position += 1 + (lengths & 15) + (lengths >>> 4);
        first = Bytes.lowBytes(firstWord, lengths);
        second = Bytes.lowBytes(secondWord, lengths >>> 4);
        return true;
    }

    private boolean loadBlock() {
        if (nextBlock == endBlock) {
            return false;
        }
        chain.load(nextBlock++, block);
        bytes = block.bytes();
        position = block.start();
        end = block.end();
        return true;
    }
}
