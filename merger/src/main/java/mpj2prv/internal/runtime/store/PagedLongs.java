package mpj2prv.internal.runtime.store;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Objects;
import mpj2prv.internal.runtime.bytes.Bytes;

/** A growing array of numbers in fixed memory. Pages that were not used lately lie in the store. */
public final class PagedLongs {
    private static final int PAGE_BITS = 9;
    private static final int PAGE_BYTES = Long.BYTES << PAGE_BITS;
    private static final long ABSENT = 0;

    /** A page in memory. Each page can lie in one frame only. */
    private static final class Frame {
        final byte[] bytes = new byte[PAGE_BYTES];
        int page = -1;
        boolean changed;
    }

    private final BlockStore store;
    private final Frame[] frames;
    private final LongArrayList addresses = new LongArrayList();
    private final Block block = new Block();
    private Frame latest;
    private long size;

    public PagedLongs(BlockStore store, int memoryBytes) {
        this.store = store;
        frames = new Frame[Math.max(2, memoryBytes / PAGE_BYTES)];
    }

    public long size() {
        return size;
    }

    public void add(long value) {
        if (offsetOf(size) == 0) {
            addresses.add(ABSENT);
        }
        set(size++, value);
    }

    public long get(long index) {
        return Bytes.getLong(frameOf(index).bytes, offsetOf(index));
    }

    public void set(long index, long value) {
        Frame frame = frameOf(index);
        frame.changed = true;
        Bytes.putLong(frame.bytes, offsetOf(index), value);
    }

    private static int offsetOf(long index) {
        return (int) (index * Long.BYTES) & (PAGE_BYTES - 1);
    }

    private Frame frameOf(long index) {
        int page = (int) (Objects.checkIndex(index, size) >>> PAGE_BITS);
        if (latest == null || latest.page != page) {
            latest = load(page);
        }
        return latest;
    }

    private Frame load(int page) {
        int place = page % frames.length;
        Frame frame = frames[place] == null ? new Frame() : frames[place];
        frames[place] = frame;
        if (frame.page != page) {
            if (frame.changed) {
                forget(frame.page);
                addresses.set(
                        frame.page,
                        store.put(BlockStore.poolOf(BlockStore.Lifetime.BRIEF), frame.bytes, 0, PAGE_BYTES));
            }
            if (addresses.getLong(page) != ABSENT) {
                store.load(addresses.getLong(page), block);
                System.arraycopy(block.bytes(), block.start(), frame.bytes, 0, PAGE_BYTES);
            }
            frame.page = page;
            frame.changed = false;
        }
        return frame;
    }

    private void forget(int page) {
        if (addresses.getLong(page) != ABSENT) {
            store.release(1, unused -> addresses.getLong(page));
            addresses.set(page, ABSENT);
        }
    }

    /** Gives the store's room back. The array must not be used again. */
    public void release() {
        for (int page = 0; page < addresses.size(); page++) {
            forget(page);
        }
    }
}
