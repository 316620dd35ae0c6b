package mpj2prv.internal.store;

import java.util.Arrays;
import mpj2prv.internal.base.Bytes;

/** Reads the rows that {@link RowWriter}s put in a chain. */
public final class RowReader implements Rows {
    private final Chain chain;
    private final long[] row;
    private final Block block = new Block();
    private int nextBlock;
    private int position;

    public RowReader(Chain chain, int width) {
        this.chain = chain;
        row = new long[width];
    }

    @Override
    public long[] next() {
        if (position == block.end() && !loadBlock()) {
            return null;
        }
        byte[] in = block.bytes();
        long[] values = row;
        long lengths = Bytes.getLong(in, position);
        int at = position + RowWriter.controlBytes(values.length);
        for (int column = 0; column < values.length; column++) {
            int length = (int) lengths & 15;
            values[column] += Bytes.unzigzag(Bytes.getPacked(in, at, length));
            at += length;
            lengths >>>= 4;
        }
        position = at;
        return values;
    }

    private boolean loadBlock() {
        if (nextBlock == chain.blocks()) {
            return false;
        }
        chain.load(nextBlock++, block);
        position = block.start();
        Arrays.fill(row, 0);
        return true;
    }
}
