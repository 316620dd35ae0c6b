package mpj2prv.internal.merge.models.runtime;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import mpj2prv.internal.formats.extrae.RecordCursor;
import mpj2prv.internal.formats.extrae.Releases;
import mpj2prv.internal.merge.symbols.MemoryObject;
import mpj2prv.internal.merge.symbols.Site;
import mpj2prv.internal.merge.translate.EventEntry;
import mpj2prv.internal.merge.translate.EventType;
import mpj2prv.internal.merge.translate.Model;
import mpj2prv.internal.merge.translate.Rule;
import mpj2prv.internal.merge.translate.Rules;
import mpj2prv.internal.merge.translate.TaskLocal;
import mpj2prv.internal.merge.translate.TracedTask;
import mpj2prv.internal.merge.translate.TracedThread;
import mpj2prv.internal.trace.EventShape;
import mpj2prv.internal.trace.Reference;
import mpj2prv.internal.trace.Role;
import mpj2prv.internal.trace.State;

/** Allocations, and the samples of memory accesses that refer to them. An instance is one task's heap. */
final class DynamicMemory {
    private static final TaskLocal<DynamicMemory> OF_TASK = new TaskLocal<>(DynamicMemory::new);
    private static final int SIZE = 40_000_041;
    private static final int POINTER_IN = 40_000_042;
    private static final int POINTER_OUT = 40_000_043;
    private static final int SAMPLED_OBJECT = 32_000_007;
    private static final int ALLOCATED_OBJECT = 32_000_009;
    private static final int SIZE_STEP = 2;

    private static final Rule ALLOCATE = new Rule(
            "allocation",
            "A call that writes its size, its result, and its call stack as a memory object.",
            (row, record, thread) -> OF_TASK.of(thread).allocate(row, record, thread));
    private static final Rule REALLOCATE = new Rule(
            "reallocation",
            "As release at its begin, then as allocation.",
            (row, record, thread) -> OF_TASK.of(thread).reallocate(row, record, thread));
    private static final Rule RELEASE = new Rule(
            "release",
            "A call that writes its pointer and ends that block.",
            (row, record, thread) -> OF_TASK.of(thread).release(row, record, thread));
    private static final Rule ACCESS = new Rule(
            "memory sample",
            "Writes the instruction, the data address, and the block or variable there.",
            (row, record, thread) -> OF_TASK.of(thread).sample(row, record, thread));
    private static final Rule LEVEL = new Rule(
            "memory level", "Writes the parameter, then the value under the next type.", (row, record, thread) -> {
                thread.emit(row.type(), record.param());
                thread.emit(row.type() + 1, record.value());
            });

    private record LiveBlock(long size, int object) {}

    /** The allocation that a thread is in. */
    private static final class Request {
        final LongArrayList callers = new LongArrayList();
        boolean open;
        long time = -1;
        long size;
    }

    private final TracedTask task;
    private final Request[] requests;
    private final TreeMap<Long, LiveBlock> live = new TreeMap<>();
    private final Map<LongArrayList, Integer> objectsByCallers = new HashMap<>();

    private DynamicMemory(TracedTask task) {
        this.task = task;
        requests = new Request[task.threadCount()];
        Arrays.setAll(requests, thread -> new Request());
    }

    static void addTo(Model model) {
        EventType type =
                model.type(40_000_040, "Dynamic memory calls").calls("End").colour(6);
        model.call(40_000_040, ALLOCATE, State.ALLOCATING, type, 1, "malloc()");
        model.call(40_000_041, RELEASE, State.FREEING, type, 2, "free()");
        model.call(40_000_042, ALLOCATE, State.ALLOCATING, type, 4, "calloc()");
        model.call(40_000_043, REALLOCATE, State.ALLOCATING, type, 3, "realloc()");
        model.call(40_000_044, ALLOCATE, State.ALLOCATING, type, 5, "posix_memalign()");
        model.call(40_000_045, ALLOCATE, State.ALLOCATING, type, 6, "memkind_malloc()");
        model.call(40_000_046, ALLOCATE, State.ALLOCATING, type, 7, "memkind_calloc()");
        model.call(40_000_047, REALLOCATE, State.ALLOCATING, type, 8, "memkind_realloc()");
        model.call(40_000_048, ALLOCATE, State.ALLOCATING, type, 9, "memkind_posix_memalign()");
        model.call(40_000_049, RELEASE, State.FREEING, type, 10, "memkind_free()");
        model.call(40_000_062, ALLOCATE, State.ALLOCATING, type, 11, "kmpc_malloc()");
        model.call(40_000_063, RELEASE, State.FREEING, type, 12, "kmpc_free()");
        model.call(40_000_064, ALLOCATE, State.ALLOCATING, type, 14, "kmpc_calloc()");
        model.call(40_000_065, REALLOCATE, State.ALLOCATING, type, 13, "kmpc_realloc()");
        model.call(40_000_066, ALLOCATE, State.ALLOCATING, type, 15, "kmpc_aligned_malloc()");
        model.type(SIZE, "Requested size in dynamic memory call").colour(6);
        model.type(POINTER_IN, "In pointer (free, realloc)").colour(6);
        model.type(POINTER_OUT, "Out pointer (malloc, calloc, realloc)").colour(6);
        model.row(
                Rules.VALUE,
                model.type(40_000_069, "Allocated usable memory size").colour(6));
        model.row(
                Rules.VALUE, model.type(40_000_070, "Freed usable memory size").colour(6));
        model.row(
                Rules.VALUE,
                model.type(40_001_000, "Memkind partition")
                        .shape(EventShape.LEVEL)
                        .colour(6)
                        .values(
                                0,
                                "End",
                                "Default",
                                "HBW",
                                "HBW Huge TLB",
                                "HBW Preferred",
                                "HBW Preferred Huge TLB",
                                "Huge TLB",
                                "HBW GBTLB",
                                "HBW Preferred GBTLB",
                                "GBTLB",
                                "HBW Interleave",
                                "Interleave",
                                "Other"));
        model.type(SAMPLED_OBJECT, "Memory object referenced by sampled address")
                .role(Role.SAMPLE)
                .holding(Reference.OBJECT)
                .colour(6);
        model.type(ALLOCATED_OBJECT, "Allocation memory object")
                .holding(Reference.OBJECT)
                .colour(6);
        addSamples(model);
    }

    private static void addSamples(Model model) {
        EventType load = model.type(32_000_000, "Sampled address (load)")
                .role(Role.SAMPLE)
                .colour(6);
        EventType store = model.type(32_000_001, "Sampled address (store)")
                .role(Role.SAMPLE)
                .colour(6);
        EventType cache = levels(model, 32_000_002, "Memory hierarchy location for sampled address")
                .values(
                        0,
                        "other (uncacheable or I/O)",
                        "L1 cache",
                        "Line Fill Buffer (LFB)",
                        "L2 cache",
                        "L3 cache",
                        "Remote cache (1 hop)",
                        "Remote cache (2 hops)",
                        "DRAM (local)",
                        "DRAM (remote, 1 hop)",
                        "DRAM (remote, 2 hops)");
        EventType tlb = levels(model, 32_000_004, "TLB hierarchy location for sampled address")
                .values(0, "other (hw walker or OS fault handler)", "L1 TLB", "L2 TLB");
        EventType cost = model.type(32_000_006, "Memory reference cost in core cycles")
                .role(Role.SAMPLE)
                .colour(6);
        model.row(ACCESS, load);
        model.row(ACCESS, store).during(Releases.since("3.1.0"));
        model.row(LEVEL, cache).during(Releases.since("3.1.0"));
        model.row(LEVEL, tlb).during(Releases.since("3.1.0"));
        model.row(Rules.VALUE, cost).during(Releases.since("3.1.0"));
        model.row(
                Rules.CHECKED_VALUE,
                model.type(32_000_010, "Sampled L3 store misses")
                        .role(Role.SAMPLE)
                        .colour(6));

        // Before stores were sampled, the types after the first lay one lower.
        model.row(32_000_001, LEVEL).as(cache).during(Releases.before("3.1.0")).alongside(32_000_003);
        model.row(32_000_003, LEVEL).as(tlb).during(Releases.before("3.1.0"));
        model.row(32_000_005, Rules.VALUE).as(cost).during(Releases.before("3.1.0"));
    }

    private static EventType levels(Model model, int number, String title) {
        model.type(number + 1, title + " hit?")
                .role(Role.SAMPLE)
                .values(0, "N/A", "hit", "miss")
                .colour(6);
        return model.type(number, title).role(Role.SAMPLE).colour(6);
    }

    static void noteCaller(int level, long address, TracedThread thread) {
        Request request = OF_TASK.of(thread).requests[thread.number()];
        if (request.open && level > 0) {
            request.callers.size(Math.max(level, request.callers.size()));
            request.callers.set(level - 1, address);
        }
    }

    private void allocate(EventEntry row, RecordCursor record, TracedThread thread) {
        if (record.value() == 1) {
            begin(thread);
            noteSize(record, thread);
        } else if (record.isBegin()) {
            task.countInvalid(record);
            return;
        } else {
            endAllocation(record.param(), thread);
        }
        Rules.call(row, record, thread);
    }

    private void reallocate(EventEntry row, RecordCursor record, TracedThread thread) {
        if (record.value() == 1) {
            begin(thread);
            release(row, record, thread);
        } else if (record.value() == SIZE_STEP) {
            noteSize(record, thread);
        } else {
            allocate(row, record, thread);
        }
    }

    private void release(EventEntry row, RecordCursor record, TracedThread thread) {
        if (record.isBegin()) {
            thread.emit(POINTER_IN, record.param());
            live.remove(record.param());
        }
        Rules.call(row, record, thread);
    }

    private void begin(TracedThread thread) {
        requests[thread.number()].callers.clear();
        requests[thread.number()].open = true;
    }

    private void noteSize(RecordCursor record, TracedThread thread) {
        thread.emit(SIZE, record.param());
        requests[thread.number()].size = record.param();
        requests[thread.number()].time = thread.time();
    }

    /** The callers are recorded after the begin, but the object belongs to it. */
    private void endAllocation(long pointer, TracedThread thread) {
        Request request = requests[thread.number()];
        int object = objectOf(request.callers);
        thread.emit(request.time < 0 ? thread.time() : request.time, ALLOCATED_OBJECT, object, Reference.OBJECT);
        thread.emit(POINTER_OUT, pointer);
        if (pointer != 0 && request.time >= 0) {
            live.put(pointer, new LiveBlock(request.size, object));
        }
        request.callers.clear();
        request.open = false;
        request.time = -1;
    }

    private int objectOf(LongArrayList callers) {
        Integer known = objectsByCallers.get(callers);
        if (known == null) {
            List<Site> sites = new ArrayList<>();
            for (int i = 0; i < callers.size(); i++) {
                if (callers.getLong(i) != 0) {
                    sites.add(task.symbols().space().siteOf(callers.getLong(i), true));
                }
            }
            known = task.findings().numberObject(new MemoryObject("", sites));
            objectsByCallers.put(callers.clone(), known);
        }
        return known;
    }

    private void sample(EventEntry row, RecordCursor record, TracedThread thread) {
        long address = record.param();
        if (record.value() != 0) {
            thread.emitAddress(CallStacks.SAMPLES, CallStacks.SAMPLES + CallStacks.LEVELS, record.value(), false);
        }
        if (address != 0) {
            thread.emit(row.type(), address);
        }
        Map.Entry<Long, LiveBlock> block = live.floorEntry(address);
        boolean onHeap = block != null && Long.compareUnsigned(address - block.getKey(), block.getValue().size) < 0;
        thread.emit(
                thread.time(),
                SAMPLED_OBJECT,
                onHeap ? block.getValue().object : variableAt(address),
                Reference.OBJECT);
    }

    private int variableAt(long address) {
        String name = task.symbols()
                .space()
                .variableAt(address)
                .map(variable -> task.options().translateDataAddresses
                        ? variable.name()
                        : "0x" + Long.toHexString(variable.address()))
                .orElse("");
        return task.findings().numberObject(new MemoryObject(name, List.of()));
    }
}
