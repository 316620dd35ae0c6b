package mpj2prv.internal.analysis.replay;

import java.util.Arrays;
import mpj2prv.internal.runtime.store.BlockStore;
import mpj2prv.internal.runtime.store.Chain;
import mpj2prv.internal.runtime.store.PagedLongs;
import mpj2prv.internal.runtime.store.TupleReader;
import mpj2prv.internal.runtime.store.TupleWriter;
import mpj2prv.internal.runtime.store.Tuples;

/** What the playing of one section leaves for rank 0, beside its sums: its piece of the critical path and, where wanted, its single waits and collectives. */
final class SectionLog {
    static final int CHAINS = 3;

    private static final int WAITS = 0;
    private static final int COLLECTIVES = 1;
    private static final int PATH = 2;
    private static final int[] WIDTHS = {6, 2, 3};
    private static final int BLOCK_BYTES = 1 << 12;

    final Chain[] chains = new Chain[CHAINS];

    private final BlockStore store;
    private final boolean keepsWaits;
    private final boolean keepsCollectives;
    private final TupleWriter[] writers = new TupleWriter[CHAINS];

    /**
     * Two numbers for each wait: its end time, and the waiting thread (upper 32 bits) with the awaited thread (lower 32).
     * The awaited thread's own waits are always stored earlier, so one backward scan finds the path.
     */
    private PagedLongs jumps;

    SectionLog(BlockStore store, boolean keepsWaits, boolean keepsCollectives) {
        this.store = store;
        this.keepsWaits = keepsWaits;
        this.keepsCollectives = keepsCollectives;
        Arrays.setAll(chains, unused -> store.newChain(BlockStore.Lifetime.BRIEF));
    }

    void begin() {
        jumps = new PagedLongs(store, 1 << 16);
        Arrays.setAll(writers, chain -> new TupleWriter(chains[chain], WIDTHS[chain], BLOCK_BYTES));
    }

    @SuppressWarnings("EnumOrdinal") // The number does not outlive the command.
    void noteWait(Player waiter) {
        if (keepsWaits) {
            writers[WAITS].add(new long[] {
                waiter.begin,
                waiter.heldUntil,
                waiter.thread,
                Lateness.of(waiter.heldAs).ordinal(),
                waiter.holder.thread(),
                waiter.holder.time()
            });
        }
    }

    /** Notes the first and the last entry of a collective. */
    void noteCollective(long first, long last) {
        if (keepsCollectives) {
            writers[COLLECTIVES].add(new long[] {first, last});
        }
    }

    void noteJump(int waiter, long until, int cause) {
        jumps.add(until);
        jumps.add((long) waiter << Integer.SIZE | cause);
    }

    /** Follows the critical path back from that place. */
    void finish(ReplayOutline.Place end) {
        // The path is found from its end but needed from its begin, so its jumps are gathered at the end of the array.
        long first = jumps.size();
        long time = end.time();
        int thread = end.thread();
        for (long at = jumps.size() - 2; at >= 0; at -= 2) {
            long threads = jumps.get(at + 1);
            if (threads >>> Integer.SIZE == thread && jumps.get(at) <= time) {
                time = jumps.get(at);
                thread = (int) threads;
                jumps.set(--first, threads);
                jumps.set(--first, time);
            }
        }
        long[] piece = {0, 0, thread};
        for (long at = first; at < jumps.size(); at += 2) {
            piece[1] = jumps.get(at);
            writers[PATH].add(piece);
            piece[0] = piece[1];
            piece[2] = jumps.get(at + 1) >>> Integer.SIZE;
        }
        piece[1] = end.time();
        writers[PATH].add(piece);
        jumps.release();
        jumps = null;
        Arrays.stream(writers).forEach(TupleWriter::flush);
        Arrays.fill(writers, null);
    }

    /** On rank 0. The section's piece of the path begins at {@code start}, where that of the section before ends. */
    @SuppressWarnings("EnumOrdinal") // The number does not outlive the command.
    void deliver(long start, CriticalPath path, ReplayOutline outline, ReplayListener listener) {
        read(WAITS)
                .forEach(wait -> listener.waited(
                        (int) wait[2], wait[0], wait[1], Lateness.values()[(int) wait[3]], (int) wait[4], wait[5]));
        read(COLLECTIVES).forEach(outline::noteCollective);
        read(PATH).forEach(piece -> {
            path.add((int) piece[2], Math.max(start, piece[0]), piece[1], listener);
            outline.notePath((int) piece[2], Math.max(start, piece[0]), piece[1]);
        });
    }

    private Tuples read(int chain) {
        return new TupleReader(chains[chain], WIDTHS[chain]);
    }

    void release() {
        Arrays.stream(chains).forEach(Chain::release);
    }
}
