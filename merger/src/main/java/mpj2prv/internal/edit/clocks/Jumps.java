package mpj2prv.internal.edit.clocks;

import mpj2prv.internal.runtime.bytes.Bytes;
import mpj2prv.internal.runtime.bytes.Packer;
import mpj2prv.internal.runtime.numbers.Bisection;
import mpj2prv.internal.runtime.store.Block;
import mpj2prv.internal.runtime.store.Chain;

/** The forward shifts of one task's clock. A shift starts at the receive that needs it, and then fades by 1 ns in every 64, so the
 * intervals after it keep nearly their length. For example, a shift of 10 at time 640 moves 640 to 650 and 960 to 965, and is gone by 1280.
 *
 * <p>A jump is stored as its height: its shift plus the fading since time 0, which is 20 in the example. Heights only rise, so the
 * latest jump is always the one in force. Only one block of jumps is in memory at a time. */
final class Jumps {
    private static final int FADING_BITS = 6;

    /** A shift has faded, and the tight messages that it moved have arrived, after this many times its size. */
    static final int REACH_PER_SHIFT = (1 << FADING_BITS) + 2;

    private static final int JUMP_BYTES = 2 * Long.BYTES;
    private static final int BLOCK_BYTES = 1 << 12;

    /** Fills a chain with one task's jumps, whose times and heights must rise. A block's stamp is its first time. */
    static final class Writer {
        private final Packer block = new Packer();
        private Chain chain;

        void add(Chain target, long time, long height) {
            if (target != chain || block.size() == BLOCK_BYTES) {
                flush();
            }
            chain = target;
            block.putLong(time).putLong(height);
        }

        void flush() {
            if (block.size() > 0) {
                chain.append(block.array(), 0, block.size(), Bytes.getLong(block.array(), 0));
            }
            block.resize(0);
        }
    }

    private final Chain chain;
    private final Block block = new Block();
    private int loaded = -1;
    // The height that holds from the one time up to the other.
    private long from;
    private long to;
    private long height;

    Jumps(Chain chain) {
        this.chain = chain;
    }

    static long heightOf(long time, long shift) {
        return shift + (time >> FADING_BITS);
    }

    static long moved(long time, long height) {
        return time + Math.max(0, height - (time >> FADING_BITS));
    }

    long move(long time) {
        if (time < from || time >= to) {
            find(time);
        }
        return moved(time, height);
    }

    private void find(long time) {
        int blocks = chain.blocksUpTo(time);
        to = blocks < chain.blocks() ? chain.stamp(blocks) : Long.MAX_VALUE;
        from = Long.MIN_VALUE;
        height = 0;
        if (blocks > 0) {
            if (loaded != blocks - 1) {
                loaded = blocks - 1;
                chain.load(loaded, block);
            }
            int held = (block.end() - block.start()) / JUMP_BYTES;
            int jumps = Bisection.countUpTo(time, held, this::timeOf);
            from = timeOf(jumps - 1);
            to = jumps < held ? timeOf(jumps) : to;
            height = Bytes.getLong(block.bytes(), block.start() + jumps * JUMP_BYTES - Long.BYTES);
        }
    }

    private long timeOf(int jump) {
        return Bytes.getLong(block.bytes(), block.start() + jump * JUMP_BYTES);
    }
}
