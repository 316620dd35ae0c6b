package mpj2prv.internal.trace.segments;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntUnaryOperator;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.store.BlockStore;
import mpj2prv.internal.runtime.store.Chain;
import mpj2prv.internal.runtime.threads.Budget;
import mpj2prv.internal.runtime.threads.CpuMeter;
import mpj2prv.internal.trace.TaskShare;

/** The segments of one rank, and evenly spread samples of their items, from which the time windows are cut. */
public final class RankSegments {
    /** A sample is an item's time, its segment's order, and its offset in the segment: its place in the output. */
    public static final int SAMPLE_WIDTH = 3;

    private static final int MOST_SAMPLES = 1 << 20;
    /** Rank 0 holds each several times over while it gathers and sorts them. */
    private static final int MEMORY_PER_SAMPLE = 192;

    private static final int SAMPLES_PER_WINDOW = 16;
    private static final int LEAST_SAMPLES_PER_RANK = 512;
    private static final int LEAST_SAMPLE_BYTES = 64;

    /** A window this size is sorted and formatted within a core's own cache. */
    private static final int USUAL_WINDOW_BYTES = 1 << 17;

    /** Below this much per task, visiting the segments costs more than what is taken from them. */
    private static final int WINDOW_BYTES_PER_TASK = 128;

    /**
     * The tasks of a run whose {@link Facts} are known without a reading, as most are. Such a task has one thread, with states
     * that neither overlap nor say that tracing was off.
     */
    final BitSet plainTasks = new BitSet();

    private final BlockStore store;
    private final TypeSlots slots;
    private final Budget agreed;
    private final int firstTask;
    private final int ownTasks;
    private final int blockBytes;
    private final int windowBytes;
    private final int sampleBytes;
    private final List<Segment> segments = new ArrayList<>();
    private final LongArrayList samples = new LongArrayList();
    private final boolean[] usedSlots = new boolean[TypeSlots.COUNT];

    /**
     * {@code expectedBytes} is about what the segments of all ranks will come to, and {@code lanes} how many each task
     * has. All ranks call this together.
     */
    public RankSegments(
            RankContext context, TaskShare share, IntUnaryOperator lanes, long expectedBytes, TypeSlots slots) {
        store = context.store();
        int rank = context.ranks().rank();
        this.slots = slots;
        firstTask = share.first(rank);
        ownTasks = share.end(rank) - firstTask;
        long ownLanes = 0;
        long allLanes = 0;
        for (int task = 0; task < share.tasks(); task++) {
            allLanes += lanes.applyAsInt(task);
            ownLanes += task >= share.first(rank) && task < share.end(rank) ? lanes.applyAsInt(task) : 0;
        }
        // Once spilled, each segment that is being merged holds one block in memory.
        blockBytes =
                Budget.clamp(context.budget().workingBytes() / 8 / (ownLanes + 1), 1 << 10, BlockStore.MAX_BLOCK_BYTES);
        agreed = context.agreeOnBudget();
        long wanted = Math.max(USUAL_WINDOW_BYTES, WINDOW_BYTES_PER_TASK * allLanes);
        long affordable = Budget.clamp(Math.min(wanted, agreed.bytesPerWorker() / 32), 1 << 15, 1 << 23);

        // A small trace is sampled more finely, so that every rank still gets its share.
        long fine = Math.max(LEAST_SAMPLE_BYTES, expectedBytes / share.ranks() / LEAST_SAMPLES_PER_RANK);
        sampleBytes = Budget.clamp(
                expectedBytes / Math.min(MOST_SAMPLES, agreed.workingBytes() / MEMORY_PER_SAMPLE),
                (int) Math.min(fine, affordable / SAMPLES_PER_WINDOW),
                1 << 22);
        windowBytes = (int) Math.max(affordable, 4L * sampleBytes);
    }

    public TypeSlots slots() {
        return slots;
    }

    public Budget agreedBudget() {
        return agreed;
    }

    public int windowBytes() {
        return windowBytes;
    }

    /** How many bytes of items a sample stands for. */
    public int sampleBytes() {
        return sampleBytes;
    }

    public long[] samples() {
        return samples.toLongArray();
    }

    public List<Segment> inOrder() {
        segments.sort((a, b) -> Long.compare(a.order(), b.order()));
        return segments;
    }

    /** The types with a slot that occur in the segments. */
    public int[] usedTypes() {
        IntArrayList types = new IntArrayList();
        for (int slot = 0; slot < usedSlots.length; slot++) {
            if (usedSlots[slot] && slot != TypeSlots.OTHER) {
                types.add(slots.typeIn(slot));
            }
        }
        return types.toIntArray();
    }

    /** Tasks are read in their order, so the room of the first is free before the last are read. */
    Chain newChain(int task) {
        return store.newChain(BlockStore.Lifetime.UNTIL_WRITTEN, BlockStore.TURNS * (task - firstTask) / ownTasks);
    }

    int blockBytes() {
        return blockBytes;
    }

    void add(Segment segment, LongArrayList itsSamples) {
        CpuMeter.inTurn(this, () -> {
            segments.add(segment);
            samples.addAll(itsSamples);
        });
    }

    /** Marks a type as used. Workers only ever store true, so they need no lock, and reading first keeps the cache line shared. */
    void use(int slot) {
        if (!usedSlots[slot]) {
            usedSlots[slot] = true;
        }
    }

    synchronized void addPlainTask(int task) {
        plainTasks.set(task);
    }
}
