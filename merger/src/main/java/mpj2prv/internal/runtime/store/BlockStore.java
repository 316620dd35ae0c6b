package mpj2prv.internal.runtime.store;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntToLongFunction;
import mpj2prv.internal.runtime.bytes.Bytes;
import mpj2prv.internal.runtime.threads.Budget;

/**
 * Holds a rank's blocks: in large slabs while the budget lasts, then in the spill file. Slabs keep the data out of
 * the garbage collector's way, and are reused once all their blocks are released.
 *
 * <p>An address is one long: the length in the low 18 bits, above it the slab and the offset in it, or with the sign
 * bit the place in the spill file.
 */
public final class BlockStore implements AutoCloseable {
    public static final int MAX_BLOCK_BYTES = 1 << 17;
    public static final int TURNS = 4;

    /** Blocks that are released together share slabs. */
    public enum Lifetime {
        UNTIL_WRITTEN,
        UNTIL_MATCHED,
        /** What one stage keeps for itself, such as the logs of a report or the rows of an export. */
        ONE_STAGE,
        BRIEF
    }

    private static final int LENGTH_BITS = 18;
    private static final int OFFSET_BITS = 22;
    private static final long NO_ROOM = -1;
    /** Leaves room for the array header, so that a slab does not start another region of the heap. */
    private static final int HEADER_ROOM = 64;

    private static final class Slab {
        final int index;
        final byte[] bytes;
        int filled;
        int liveBlocks;
        boolean open;

        Slab(int index, int size) {
            this.index = index;
            bytes = new byte[size];
        }
    }

    private final int slabBytes;
    private final Slab[] slabs;
    private final Deque<Slab> unused = new ArrayDeque<>();

    /** By pool. */
    private final Slab[] open = new Slab[Lifetime.values().length * TURNS];

    private final SpillFile spill;
    private final AtomicInteger slabCount = new AtomicInteger();

    public BlockStore(long memoryBytes, Path spillFolder) {
        slabBytes = Integer.highestOneBit(Budget.clamp(memoryBytes / 32, 2 * MAX_BLOCK_BYTES, 1 << OFFSET_BITS));
        slabs = new Slab[Budget.clamp(memoryBytes / slabBytes, 0, 1 << 22)];
        spill = new SpillFile(spillFolder);
    }

    public Chain newChain(Lifetime lifetime) {
        return newChain(lifetime, 0);
    }

    /** Chains that are filled together but released one part after another get different turns, from 0, and so different slabs. */
    public Chain newChain(Lifetime lifetime, int turn) {
        return new Chain(this, poolOf(lifetime) + turn);
    }

    @SuppressWarnings("EnumOrdinal") // Pools are not stored anywhere.
    static int poolOf(Lifetime lifetime) {
        return TURNS * lifetime.ordinal();
    }

    /** All that was written to the spill file, also over what was no longer needed. */
    public long spilledBytes() {
        return spill.writtenBytes();
    }

    public long spillFileBytes() {
        return spill.size();
    }

    long put(int pool, byte[] source, int from, int length) {
        long address = allocate(pool, length);
        while (address == NO_ROOM && addSlab()) {
            address = allocate(pool, length);
        }
        if (address == NO_ROOM) {
            return Long.MIN_VALUE | (spill.write(source, from, length) << LENGTH_BITS) | length;
        }
        System.arraycopy(source, from, slab(address).bytes, offset(address), length);
        return address;
    }

    /** Fresh memory can take milliseconds to come, so the other threads must not wait for this one's. */
    private boolean addSlab() {
        int index = slabCount.getAndUpdate(count -> Math.min(count + 1, slabs.length));
        if (index == slabs.length) {
            return false;
        }
        Slab slab = new Slab(index, slabBytes - HEADER_ROOM);
        synchronized (this) {
            slabs[index] = slab;
            unused.push(slab);
        }
        return true;
    }

    private synchronized long allocate(int pool, int length) {
        Slab slab = open[pool];
        if (slab == null || slab.filled + length + Bytes.SLACK > slab.bytes.length) {
            if (slab != null) {
                open[pool] = null;
                slab.open = false;
                recycleIfDead(slab);
            }
            if (unused.isEmpty()) {
                return NO_ROOM;
            }
            slab = unused.pop();
            slab.open = true;
            open[pool] = slab;
        }
        long place = ((long) slab.index << OFFSET_BITS) | slab.filled;
        slab.filled += length;
        slab.liveBlocks++;
        return (place << LENGTH_BITS) | length;
    }

    /** Points {@code block} at the bytes; nothing is copied unless they were spilled. */
    void load(long address, Block block) {
        int length = (int) address & ((1 << LENGTH_BITS) - 1);
        if (address < 0) {
            block.show(block.buffer(length), 0, length);
            spill.read(spillPlace(address), block.bytes(), length);
        } else {
            block.show(slab(address).bytes, offset(address), length);
        }
    }

    private static long spillPlace(long address) {
        return (address & Long.MAX_VALUE) >>> LENGTH_BITS;
    }

    /** Releases so many blocks in one turn at the lock. */
    synchronized void release(int count, IntToLongFunction addressOf) {
        for (int index = 0; index < count; index++) {
            long address = addressOf.applyAsLong(index);
            if (address < 0) {
                spill.release(spillPlace(address));
            } else {
                slab(address).liveBlocks--;
                recycleIfDead(slab(address));
            }
        }
    }

    private void recycleIfDead(Slab slab) {
        if (slab.liveBlocks == 0 && !slab.open) {
            slab.filled = 0;
            unused.push(slab);
        }
    }

    private Slab slab(long address) {
        return slabs[(int) (address >>> (LENGTH_BITS + OFFSET_BITS))];
    }

    private static int offset(long address) {
        return (int) (address >>> LENGTH_BITS) & ((1 << OFFSET_BITS) - 1);
    }

    /** Gives all memory and disk back. No chain may be used afterwards. */
    @Override
    public synchronized void close() {
        Arrays.fill(slabs, null);
        unused.clear();
        Arrays.fill(open, null);
        spill.close();
    }
}
