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
        long control = position;
        long at = control + TupleWriter.controlBytes(values.length);
        int column = 0;
        for (; column < values.length - 1; column += 2) {
            int lengths = Unchecked.getByte(in, control++);
            values[column] += changeAt(in, at, lengths);
            values[column + 1] += changeAt(in, at + (lengths & 15), lengths >>> 4);
            at += (lengths & 15) + (lengths >>> 4);
        }
        if (column < values.length) {
            int length = Unchecked.getByte(in, control);
            values[column] += changeAt(in, at, length);
            at += length;
        }
        position = (int) at;
        return values;
    }

    private static long changeAt(byte[] in, long at, int length) {
        return Bytes.unzigzag(Bytes.lowBytes(Unchecked.getLong(in, at), length));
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
