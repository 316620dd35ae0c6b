package mpj2prv.internal.merge.match;

import java.util.Arrays;
import mpj2prv.internal.runtime.bytes.Unchecked;
import mpj2prv.internal.runtime.store.Block;
import mpj2prv.internal.runtime.store.Chain;
import mpj2prv.internal.runtime.store.Tuples;

/** Reads the halves that {@link HalfPacker}s put in a chain, as rows of {@link Half}'s columns. */
final class HalfReader implements Tuples {
    private final Chain chain;
    private final int task;
    private final int partner;
    private final long[] half = new long[Half.WIDTH];
    private final Block block = new Block();
    private int nextBlock;
    private int position;

    private HalfReader(Chain chain, int task, int partner) {
        this.chain = chain;
        this.task = task;
        this.partner = partner;
    }

    static Tuples sends(Chain chain) {
        return new HalfReader(chain, Half.SENDER, Half.RECEIVER);
    }

    static Tuples receives(Chain chain) {
        return new HalfReader(chain, Half.RECEIVER, Half.SENDER);
    }

    static long count(Chain chain) {
        long halves = 0;
        for (int i = 0; i < chain.blocks(); i++) {
            halves += chain.stamp(i);
        }
        return halves;
    }

    @Override
    public long[] next() {
        if (position == block.end() && !loadBlock()) {
            return null;
        }
        byte[] in = block.bytes();
        long[] row = half;
        long at = position;
        int flags = Unchecked.getInt(in, at);
        row[Half.LOGICAL] += Unchecked.getInt(in, at + 8);
        row[Half.PHYSICAL] = row[Half.LOGICAL] + Unchecked.getInt(in, at + 12);
        row[Half.TAG] = Unchecked.getInt(in, at + 4);
        row[partner] = Integer.toUnsignedLong(flags) >>> HalfPacker.FLAG_BITS;
        if ((flags & HalfPacker.NUMBERED) == 0) {
            row[Half.ORDER]++;
            position += HalfPacker.LEAST_BYTES;
        } else {
            row[Half.ORDER] += Unchecked.getInt(in, at + 16);
            row[Half.SIZE] = Integer.toUnsignedLong(Unchecked.getInt(in, at + 20));
            position += HalfPacker.LEAST_BYTES + Long.BYTES;
        }
        if ((flags & (HalfPacker.CONTEXT | HalfPacker.OWNER | HalfPacker.WIDE)) != 0) {
            readChanges(flags);
        }
        return row;
    }

    private void readChanges(int flags) {
        if ((flags & HalfPacker.CONTEXT) != 0) {
            half[Half.CONTEXT] = take(Long.BYTES);
        }
        if ((flags & HalfPacker.OWNER) != 0) {
            half[Half.ACTOR] = take(Long.BYTES);
            half[task] = (int) take(Integer.BYTES);
        }
        if ((flags & HalfPacker.WIDE) != 0) {
            half[Half.LOGICAL] = take(Long.BYTES);
            half[Half.PHYSICAL] = take(Long.BYTES);
            half[Half.ORDER] = take(Long.BYTES);
            half[Half.SIZE] = take(Long.BYTES);
        }
    }

    private long take(int bytes) {
        position += bytes;
        return Unchecked.getLong(block.bytes(), position - bytes);
    }

    private boolean loadBlock() {
        if (nextBlock == chain.blocks()) {
            return false;
        }
        chain.load(nextBlock++, block);
        position = block.start();
        Arrays.fill(half, 0);
        return true;
    }
}
