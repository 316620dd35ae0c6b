package mpj2prv.internal.runtime.store;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import mpj2prv.internal.runtime.numbers.Bisection;

/** A sequence of blocks in a store. Several threads may append; reading starts when they are done. */
public final class Chain {
    private final BlockStore store;
    private final int pool;
    private final LongArrayList addressesAndStamps = new LongArrayList(2);
    private long bytes;

    Chain(BlockStore store, int pool) {
        this.store = store;
        this.pool = pool;
    }

    /** {@code stamp} is a number that the caller wants to know about the block without loading it. */
    public void append(byte[] source, int from, int length, long stamp) {
        long address = store.put(pool, source, from, length);
        synchronized (this) {
            addressesAndStamps.add(address);
            addressesAndStamps.add(stamp);
            bytes += length;
        }
    }

    /** Moves the other's blocks to the end of this one. */
    void takeOver(Chain other) {
        addressesAndStamps.addAll(other.addressesAndStamps);
        bytes += other.bytes;
        other.forget();
    }

    public int blocks() {
        return addressesAndStamps.size() / 2;
    }

    public long bytes() {
        return bytes;
    }

    public long stamp(int index) {
        return addressesAndStamps.getLong(2 * index + 1);
    }

    /** How many blocks bear this stamp or a smaller one. The stamps must not fall. */
    public int blocksUpTo(long stamp) {
        return Bisection.countUpTo(stamp, blocks(), this::stamp);
    }

    public void load(int index, Block block) {
        store.load(addressesAndStamps.getLong(2 * index), block);
    }

    /** Gives the memory back and leaves the chain empty. */
    public void release() {
        if (blocks() > 0) {
            store.release(blocks(), index -> addressesAndStamps.getLong(2 * index));
            forget();
        }
    }

    private void forget() {
        addressesAndStamps.clear();
        addressesAndStamps.trim();
        bytes = 0;
    }
}
