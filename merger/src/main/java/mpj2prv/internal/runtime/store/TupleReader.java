package mpj2prv.internal.runtime.store;

import java.util.Arrays;
import mpj2prv.internal.runtime.bytes.Bytes;
import mpj2prv.internal.runtime.bytes.Unchecked;

/** Reads the tuples that {@link TupleWriter}s put in a chain. */
public final class TupleReader implements Tuples {
    private final Chain chain;
    private final long[] tuple;
    private final Block block = new Block();
    private final int endBlock;
    private int nextBlock;
    private int position;

    /** Of the blocks that the chain has by now. */
    public TupleReader(Chain chain, int width) {
        this(chain, width, 0, chain.blocks());
    }

    TupleReader(Chain chain, int width, int firstBlock, int endBlock) {
        this.chain = chain;
        this.endBlock = endBlock;
        nextBlock = firstBlock;
        tuple = new long[width];
    }

    @Override
    public long[] next() {
        if (position == block.end() && !loadBlock()) {
            return null;
        }
        byte[] in = block.bytes();
        long[] values = tuple;

        int at = position + TupleWriter.controlBytes(values.length);
        for (int column = 0; column < values.length; column += 2) {
            int lengths = Unchecked.getByte(in, position + (column >> 1)) & 0xFF;
            values[column] += Bytes.unzigzag(Bytes.lowBytes(Unchecked.getLong(in, at), lengths));
            at += lengths & 15;
            values[Math.min(column + 1, values.length - 1)] +=
                    Bytes.unzigzag(Bytes.lowBytes(Unchecked.getLong(in, at), lengths >>> 4));
            at += lengths >>> 4;
        }
        position = at;
        return values;
    }

    private boolean loadBlock() {
        if (nextBlock == endBlock) {
            return false;
        }
        chain.load(nextBlock++, block);
        position = block.start();
        Arrays.fill(tuple, 0);
        return true;
    }
}
