package mpj2prv.benchmarks;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import mpj2prv.internal.formats.extrae.RunStart;
import mpj2prv.internal.formats.extrae.SymbolFile;

/**
 * Writes one task of a workload. Every step has phases at fixed times: all sends of a phase are over before its
 * receives end, so tasks agree without seeing each other.
 */
final class TaskScript {
    static final List<SymbolFile.Counter> COUNTERS = List.of(
            new SymbolFile.Counter(0x8000_0032, "PAPI_TOT_INS [Instructions]"),
            new SymbolFile.Counter(0x8000_003B, "PAPI_TOT_CYC [Cycles]"),
            new SymbolFile.Counter(0x8000_0000, "PAPI_L1_DCM [Level 1 data cache misses]"),
            new SymbolFile.Counter(0x8000_0002, "PAPI_L2_DCM [Level 2 data cache misses]"),
            new SymbolFile.Counter(0x8000_0008, "PAPI_L3_TCM [Level 3 cache misses]"),
            new SymbolFile.Counter(0x8000_002E, "PAPI_BR_MSP [Mispredicted branches]"));

    private static final int ITERATION_TYPE = 1_000;
    private static final int PHASE_TYPE = 1_001;
    private static final long FUNCTION_ADDRESS = 0x40_1000;
    private static final long START = 2_000_000;
    private static final int COMPUTE = 200_000;
    /** Time for one call and the gap after it. */
    private static final int SLOT = 4_000;

    private final Workload shape;
    private final int task;
    private final int node;
    private final int[] partners;
    private final long phase;
    private final SplittableRandom random;
    private final long[] totals;
    private RecordWriter out;
    /** True time since the start of the run. */
    private long now;

    private long countedAt;

    TaskScript(Workload shape, int task) {
        this.shape = shape;
        this.task = task;
        node = task / shape.tasksPerNode;
        random = new SplittableRandom(1_000_003L * shape.seed + task);
        totals = new long[shape.counters];
        int width = (int) Math.ceil(Math.sqrt(shape.tasks));
        boolean all = shape.pattern == Workload.Pattern.ALLTOALL || shape.pattern == Workload.Pattern.WORKERS;
        // The partner at one end of this list has this task at the other end of its own.
        IntStream distances = all ? IntStream.range(1, shape.tasks) : IntStream.of(1, width, -width, -1);
        partners = distances
                .map(distance -> isRelay() ? task : Math.floorMod(task + distance, shape.tasks))
                .toArray();
        phase = (2L * partners.length + 1) * SLOT;
    }

    void write(RunFiles files) throws IOException {
        String host = "node" + (node + 1);
        String symbols = "S " + clock(0) + "\nS " + clock(START) + "\nD " + ITERATION_TYPE + " \"Iteration\"\nO "
                + Long.toHexString(FUNCTION_ADDRESS) + " \"compute\" \"solver.c\" 42\n";
        for (int thread = 0; thread < shape.threads; thread++) {
            try (RecordWriter writer = files.addThread(host, task, thread, thread == 0 ? symbols : "")) {
                out = writer;
                start(thread == 0);
                for (int step = 0; step < shape.steps; step++) {
                    step(step, thread == 0);
                }
                if (thread == 0) {
                    call(Records.FINALIZE, 0, 0, 0, 0);
                }
                put(Records.APPLICATION, 0);
            }
        }
    }

    private boolean isRelay() {
        return shape.pattern == Workload.Pattern.RELAY;
    }

    private long clock(long time) {
        return 5_000_000_000L + node % 97 * 13_000_001L + time + Math.round((time - START) * 1e-6 * shape.drift * node);
    }

    private void start(boolean main) {
        now = 0;
        countedAt = 0;
        Arrays.fill(totals, 0);
        put(Records.APPLICATION, 1);
        put(Records.MODE, 1);
        if (shape.counters > 0) {
            out.counters(COUNTERS.stream()
                    .limit(shape.counters)
                    .mapToLong(SymbolFile.Counter::code)
                    .toArray());
            put(Records.COUNTER_SET, 0);
            put(Records.COUNTER_CHANGE, 0);
        }
        if (main) {
            now = SLOT;
            putCounted(Records.INIT, 1);
            out.message(RunStart.WORLD, shape.tasks, 0, Records.WORLD).put(clock(now), Records.COMMUNICATOR, 1);
            out.message(0, 0, 0, Records.WORLD).put(clock(now), Records.COMMUNICATOR, 0);
            now = START;
            putCounted(Records.INIT, 0);
        }
    }

    private void step(int step, boolean main) {
        long stepsBefore = isRelay() ? (long) task * shape.steps + step : step;
        long begins = START + SLOT + stepsBefore * (COMPUTE + 4 * phase);
        now = begins;
        compute(step, main);
        if (!main) {
            return;
        }
        long talks = begins + COMPUTE;
        int size = 256 << (step % 5);
        if (shape.pattern != Workload.Pattern.WORKERS) {
            exchange(talks, size);
        } else if (task == 0) {
            Arrays.stream(partners).forEach(worker -> call(Records.SEND, worker, size, 1, 0));
            IntArrayList.of(IntArrays.shuffle(partners.clone(), new Random(step)))
                    .forEach((int worker) -> receive(worker, 8, 2, talks + 2 * phase));
        } else {
            receive(0, size, 1, talks + phase);
            call(Records.SEND, 0, 8, 2, 0);
        }
        if (step % 4 == 3 && !isRelay()) {
            out.message(0, 8, task, Records.WORLD);
            putCounted(Records.ALLREDUCE, 1);
            now = talks + 3 * phase + random.nextInt(SLOT);
            putCounted(Records.ALLREDUCE, 0);
        }
    }

    private void compute(int step, boolean main) {
        long ends = now + COMPUTE - SLOT - random.nextInt(COMPUTE / 4);
        if (main) {
            out.parameters(step + 1L, 0).put(clock(now), Records.USER_EVENT, ITERATION_TYPE);
            for (int left = shape.pattern == Workload.Pattern.SKEWED ? 256 / (task + 1) : 0; left > 0; left--) {
                now += 1 + random.nextInt(200);
                out.parameters(left - 1L, 0).put(clock(now), Records.USER_EVENT, PHASE_TYPE);
            }
        }
        if (shape.threads > 1) {
            if (main) {
                putCounted(Records.PARALLEL_REGION, 3);
            }
            now += 1 + random.nextInt(SLOT);
            putCounted(Records.PARALLEL_FUNCTION, FUNCTION_ADDRESS);
            now = ends - 1 - random.nextInt(COMPUTE / 4);
            putCounted(Records.PARALLEL_FUNCTION, 0);
            now = ends;
            if (main) {
                putCounted(Records.PARALLEL_REGION, 0);
            }
        }
        now = ends + 1;
    }

    private void exchange(long talks, int size) {
        for (int i = 0; i < partners.length; i++) {
            call(Records.IRECV, partners[i], size, partners.length - 1 - i, 100 + i);
        }
        now = Math.max(now, talks + phase / 2);
        for (int i = 0; i < partners.length; i++) {
            call(Records.ISEND, partners[i], size, i, 0);
        }
        putCounted(Records.WAITALL, 1);
        now = talks + phase + random.nextInt(SLOT);
        for (int i = 0; i < partners.length; i++) {
            out.message(partners[i], size, partners.length - 1 - i, Records.WORLD)
                    .aux(100 + i)
                    .put(clock(now), Records.COMPLETION, 0);
        }
        putCounted(Records.WAITALL, 0);
        now += 1 + random.nextInt(SLOT / 4);
    }

    private void receive(int sender, int size, int tag, long notBefore) {
        putCounted(Records.RECV, 1);
        now = Math.max(now, notBefore) + 1 + random.nextInt(SLOT / 2);
        out.message(sender, size, tag, Records.WORLD);
        putCounted(Records.RECV, 0);
        now += 1 + random.nextInt(SLOT / 4);
    }

    private void call(int type, int partner, int size, int tag, long request) {
        for (int value = 1; value >= 0; value--) {
            out.message(partner, size, tag, Records.WORLD).aux(request);
            putCounted(type, value);
            now += 100 + random.nextInt(SLOT / 2 - 100);
        }
    }

    private void putCounted(int type, long value) {
        for (int i = 0; i < totals.length; i++) {
            totals[i] += (((now - countedAt) * 4) >> (i < 2 ? i : 2 * i)) + random.nextInt(32);
        }
        countedAt = now;
        out.counters(totals);
        put(type, value);
    }

    private void put(int type, long value) {
        out.put(clock(now), type, value);
    }
}
