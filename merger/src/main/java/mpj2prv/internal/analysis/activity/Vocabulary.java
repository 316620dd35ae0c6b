package mpj2prv.internal.analysis.activity;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import mpj2prv.internal.trace.CallKind;
import mpj2prv.internal.trace.Definitions;
import mpj2prv.internal.trace.Labels;
import mpj2prv.internal.trace.Role;
import mpj2prv.internal.trace.Roles;
import mpj2prv.internal.trace.Trait;
import mpj2prv.internal.trace.calls.Call;
import mpj2prv.internal.trace.calls.EventUses;
import org.apache.commons.lang3.ArrayUtils;

/**
 * What each event type means to one analysis, and the names of what it finds. Code is told apart along dimensions: the
 * MPI call, its call site, the function, the parallel region, and any event types that were asked for.
 */
public final class Vocabulary {
    public static final int CALL = 0;
    public static final int CALLER = 1;
    public static final int FUNCTION = 2;
    public static final int REGION = 3;
    public static final List<String> STANDARD = List.of("call", "caller", "function", "region");

    /** The key that stands for all values past a table's limit. */
    static final long OTHER_VALUES = Long.MIN_VALUE;

    private static final int MOST_KEYS = 4096;
    private static final int LEAST_KEYS = 16;
    private static final int MOST_UNLABELLED_KEYS = 50_000;

    /** The tracer's releases number this type differently, but all give it this label. */
    private static final String TIME_IN_MPI = "Elapsed time in MPI";

    // Other tools use numbers that a program may use too, or that Extrae uses otherwise. So their types are known by
    // number and label.
    private static final Map<Integer, String> RUNTIME_TASKS =
            Map.of(8_000_000, "(?i)task", 9_200_011, "(?i).*function name.*", 9_200_021, "(?i).*function location.*");
    private static final int NCCL_KERNEL = 63_000_007;
    private static final int NSYS_COPY_SIZE = 63_000_002;

    public final Definitions definitions;

    /** The types of the counters that tables add up. */
    public final int[] counters;

    private final List<String> dimensions = new ArrayList<>(STANDARD);
    private final IntArrayList types = IntArrayList.of(0, 0);
    private final Set<String> tables;

    final CallSites sites;

    /** What the analysis makes of the types that have no dimension. */
    private final Int2ObjectOpenHashMap<Trait> traits = new Int2ObjectOpenHashMap<>();

    /** The types with which COMPSs or OmpSs mark their tasks. */
    final IntSet runtimeTaskTypes = new IntOpenHashSet();

    /** The tables' counters, followed by instructions and cycles if those are not among them. */
    private final int[] readCounters;

    // Their indexes in a reading, or -1.
    public final int instructions;
    public final int cycles;
    final int cpuTime;

    /** The events that sum up the time in MPI, in burst mode. */
    final IntSet summaryTypes;

    /** {@code tables} are standard names or event types. */
    public Vocabulary(Definitions definitions, Collection<String> tables) {
        this.definitions = definitions;
        this.tables = Set.copyOf(tables);
        Roles roles = definitions.roles();
        Labels labels = definitions.labels();
        sites = new CallSites(definitions);
        types.add(firstLabelled(roles.typesOf(Role.FUNCTION)));
        types.add(firstLabelled(roles.typesWith(Trait.PARALLEL_REGION)));
        for (String table : tables) {
            if (!dimensions.contains(table)) {
                dimensions.add(table);
                types.add(Integer.parseUnsignedInt(table));
            }
        }
        counters = tables.isEmpty() ? new int[0] : roles.countersIn(labels);
        int instructionType = Roles.KnownCounter.INSTRUCTIONS.typeIn(labels);
        int cycleType = Roles.KnownCounter.CYCLES.typeIn(labels);
        // Where the labels name other counters and not the instructions, those were not read.
        boolean hasIpc = labels.types().containsKey(instructionType) || roles.countersIn(labels).length == 0;
        int cpuTimeType = Roles.KnownCounter.CPU_TIME.typeIn(labels);
        readCounters = IntStream.concat(
                        Arrays.stream(hasIpc ? ArrayUtils.addAll(counters, instructionType, cycleType) : counters),
                        IntStream.of(cpuTimeType).filter(labels.types()::containsKey))
                .distinct()
                .toArray();
        cpuTime = ArrayUtils.indexOf(readCounters, cpuTimeType);
        findTraits(roles);
        instructions = ArrayUtils.indexOf(readCounters, instructionType);
        cycles = ArrayUtils.indexOf(readCounters, cycleType);

        summaryTypes = IntOpenHashSet.toSet(labels.types()
                .keySet()
                .intStream()
                .filter(type -> labels.typeLabel(type).orElseThrow().equals(TIME_IN_MPI)));
    }

    private void findTraits(Roles roles) {
        traits.putAll(roles.traits());
        // Until Extrae 3.6, the same types held the time between the polls.
        traits.keySet()
                .removeIf(
                        (int type) -> traits.get(type) == Trait.TIME_IN_FAILED_POLLS && hasLabel(type, ".*outside.*"));
        RUNTIME_TASKS.forEach((type, label) -> {
            if (hasLabel(type, label)) {
                runtimeTaskTypes.add((int) type);
                traits.put((int) type, Trait.TASK);
            }
        });
        if (hasLabel(NCCL_KERNEL, ".*NCCL.*")) {
            traits.put(NCCL_KERNEL, Trait.ON_DEVICE);
        }
        if (hasLabel(NSYS_COPY_SIZE, "(?i).*size.*")) {
            traits.put(NSYS_COPY_SIZE, Trait.BYTES_MOVED);
        }
    }

    private boolean hasLabel(int type, String pattern) {
        return definitions
                .labels()
                .typeLabel(type)
                .filter(label -> label.matches(pattern))
                .isPresent();
    }

    /** Whether the trace counts both instructions and cycles. */
    boolean hasIpc() {
        return instructions >= 0 && cycles >= 0;
    }

    /** Null for a type without one. */
    Trait traitOf(int type) {
        return traits.get(type);
    }

    /** Whether the trace labels events of its own, and none of a model that Extrae knows. */
    boolean hasOnlyForeignEvents() {
        IntSet labelled = definitions.labels().types().keySet();
        return labelled.intStream()
                        .anyMatch(type -> definitions.roles().of(type).role() == Role.USER)
                && labelled.intStream()
                        .noneMatch(type -> traitOf(type) == Trait.LOCKS || traitOf(type) == Trait.PARALLEL_REGION);
    }

    /** The length of a context: the dimensions, the task, and the frames of the call. */
    int width() {
        return dimensions.size() + 1 + keptFrames();
    }

    /** A single frame is the call site, which has a dimension. */
    int keptFrames() {
        return sites.levels == 1 ? 0 : sites.levels;
    }

    /** The {@link #callKey} of the context's task, or 0. */
    public long taskOf(long[] context) {
        return context[dimensions.size()];
    }

    /** What a thread does during the call with that key. */
    Doing doingOf(long callKey) {
        int type = (int) (callKey >>> Integer.SIZE);
        Trait trait = traitOf(type);
        if (trait == Trait.ON_DEVICE) {
            return definitions.roles().of(type).role() == Role.FUNCTION ? Doing.WORK : Doing.GPU;
        }
        return trait == Trait.IO_CALL ? Doing.IO : trait == Trait.GPU_CALL ? Doing.GPU : Doing.MPI;
    }

    /** Whether the type's calls are steps of their own, as those of MPI are. */
    boolean makesSteps(int type) {
        Trait trait = traitOf(type);
        return trait == Trait.IO_CALL || trait == Trait.GPU_CALL || trait == Trait.ON_DEVICE;
    }

    private int firstLabelled(int[] candidates) {
        return Arrays.stream(candidates)
                .filter(definitions.labels().types()::containsKey)
                .findFirst()
                .orElse(candidates[0]);
    }

    public boolean tablesHaveIpc() {
        return Math.min(instructions, cycles) >= 0 && Math.max(instructions, cycles) < counters.length;
    }

    /** For one fold. */
    EventUses newUses() {
        Roles roles = definitions.roles();
        return new EventUses(
                roles,
                type -> roles.of(type).role() == Role.MPI_CALL
                        || types.lastIndexOf(type) >= FUNCTION
                        || makesSteps(type)
                        || traitOf(type) == Trait.TASK,
                readCounters,
                sites.levels);
    }

    /** Accepts the event types that this analysis looks at. */
    IntPredicate neededTypes() {
        EventUses uses = newUses();
        return type -> uses.of(type).isUsed() || traits.containsKey(type) || summaryTypes.contains(type);
    }

    /**
     * Whether a thread that has so many keys in a dimension may tell one more apart. The limits keep a type whose values never repeat
     * from filling the memory. Values that are small or have a label are few, whereas the others may all differ between threads.
     */
    boolean admits(int dimension, int keys, long key) {
        boolean isShared = dimension < FUNCTION
                || (key >= 0 && key < MOST_KEYS)
                || definitions.labels().valueLabel(types.getInt(dimension), key).isPresent();
        return keys
                < (isShared
                        ? MOST_KEYS
                        : Math.min(
                                MOST_KEYS,
                                MOST_UNLABELLED_KEYS / definitions.header().threads() + LEAST_KEYS));
    }

    /** Whether the call's value is a key of that dimension, which must be the function's or a later one. */
    boolean isKey(int dimension, Call call) {
        return types.getInt(dimension) == call.type() && call.value != 0;
    }

    /** Whether the call can be a key of the function's dimension or a later one. A call of MPI is so only if its type was asked for. */
    boolean mayBeKey(Call call) {
        return !call.isMpi() || types.size() > STANDARD.size();
    }

    public List<String> dimensions() {
        return dimensions;
    }

    public boolean isAskedFor(int dimension) {
        return tables.contains(dimensions.get(dimension));
    }

    /** A trace's labels list the calls that it holds. One without them may hold any. */
    boolean mayHold(Predicate<CallKind> wanted) {
        Map<Integer, Labels.EventType> labelled = definitions.labels().types();
        long[] calls = Arrays.stream(definitions.roles().typesOf(Role.MPI_CALL))
                .filter(labelled::containsKey)
                .boxed()
                .flatMapToLong(type ->
                        labelled.get(type).values().keySet().longStream().map(call -> callKey(type, call)))
                .toArray();
        return calls.length == 0 || Arrays.stream(calls).anyMatch(call -> wanted.test(kindOf(call)));
    }

    static long callKey(int type, long call) {
        return (long) type << Integer.SIZE | (call & 0xFFFF_FFFFL);
    }

    public CallKind kindOf(long callKey) {
        return definitions.roles().kindOf((int) (callKey >>> Integer.SIZE), (int) callKey);
    }

    public String name(int dimension, long key) {
        Labels labels = definitions.labels();
        long low = key & 0xFFFF_FFFFL;
        if (dimension == CALL) {
            int type = (int) (key >>> Integer.SIZE);
            return labels.valueLabel(type, low).map(Labels::fullName).orElse(type + "=" + low);
        } else if (dimension == CALLER) {
            return sites.name(key);
        }
        return key == OTHER_VALUES ? "other values" : Labels.fullName(labels.valueName(types.getInt(dimension), key));
    }

    /** The longest record of a key, in any dimension but that of the call sites. */
    public TimelineLink longest(int dimension, long key) {
        return dimension == CALL
                ? new TimelineLink.LongestEvent((int) (key >>> Integer.SIZE), key & 0xFFFF_FFFFL)
                : new TimelineLink.LongestEvent(types.getInt(dimension), key);
    }

    /** A call or a region, with all that is known of where it is in the code. */
    public String site(long[] context) {
        if (context[CALL] == 0) {
            return place(context).orElse("code that the trace does not name");
        }
        int where = context[CALLER] != 0 ? CALLER : FUNCTION;
        return name(CALL, context[CALL]) + (context[where] == 0 ? "" : " in " + name(where, context[where]));
    }

    /** The task, region or function that holds code outside calls, if the trace tells. */
    public Optional<String> place(long[] context) {
        if (taskOf(context) != 0) {
            return Optional.of("the task " + name(CALL, taskOf(context)));
        }
        if (context[REGION] != 0) {
            return Optional.of("the parallel region " + name(REGION, context[REGION]));
        }
        return function(context);
    }

    /** The same as a function's name. */
    public Optional<String> functionOfPlace(long[] context) {
        if (context[CALL] != 0) {
            return function(context);
        }
        return taskOf(context) != 0
                ? Optional.of(name(CALL, taskOf(context)))
                : context[REGION] != 0 ? Optional.of(name(REGION, context[REGION])) : function(context);
    }

    /** The keys of the frames on a call's stack, the innermost first. */
    public long[] frames(long[] context) {
        return Arrays.copyOfRange(context, dimensions.size() + 1, context.length);
    }

    /** {@code place} is the function with its line. */
    public record StackFrame(String function, String place, boolean isOwn) {}

    /** The named frames on a call's stack, the innermost first, without those of the tracer and of the program's start. */
    public List<StackFrame> stack(long[] context) {
        long[] frames = keptFrames() == 0 ? new long[] {context[CALLER]} : frames(context);
        return IntStream.range(0, frames.length)
                .boxed()
                .flatMap(level -> sites
                        .functionOfFrame(frames[level], level)
                        .map(function -> new StackFrame(
                                function, sites.nameOfFrame(frames[level], level), sites.isOwn(frames[level])))
                        .stream())
                .toList();
    }

    /** The named functions on the stack, the outermost first. */
    public List<String> path(long[] context) {
        List<String> path = new ArrayList<>();
        stack(context).forEach(frame -> path.add(0, frame.function));
        return path.isEmpty() ? functionOfPlace(context).stream().toList() : path;
    }

    /** The function that holds the code, if the trace tells. */
    public Optional<String> function(long[] context) {
        return sites.function(context[CALLER])
                .or(() -> context[FUNCTION] == 0 ? Optional.empty() : Optional.of(name(FUNCTION, context[FUNCTION])));
    }
}
