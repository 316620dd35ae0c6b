package mpj2prv.internal.trace;

import it.unimi.dsi.fastutil.ints.Int2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The meaning of every event type, as the programming models' tables give it. No consumer lists event numbers itself.
 */
public final class Roles {
    /** {@code holds} tells whether the values are ids, which only the labels give a meaning. */
    public record Meaning(Role role, EventShape shape, Reference holds) {
        /** Whether the type gives the source line of each function that another type enters. */
        public boolean isLineOfFunction() {
            return shape == EventShape.NESTED && holds == Reference.LINE;
        }

        /** Whether the type's events enter and leave MPI calls, functions or the like. */
        public boolean isCall() {
            return role == Role.MPI_CALL || (shape == EventShape.NESTED && !isLineOfFunction());
        }
    }

    /** Types that no table declares one by one. */
    public record Range(int first, int last, Meaning meaning) {}

    /** A counter that an analysis needs: its type if PAPI's preset was read, and the names of Linux's own. */
    public enum KnownCounter {
        INSTRUCTIONS(42_000_050, "perf::INSTRUCTIONS"),
        CYCLES(42_000_059, "perf::CYCLES", "perf::CPU-CYCLES"),
        /** The nanoseconds for which the thread was on a CPU. PAPI has no preset for it. */
        CPU_TIME(
                -1,
                "perf::TASK-CLOCK",
                "perf::CPU-CLOCK",
                "perf::PERF_COUNT_SW_TASK_CLOCK",
                "perf::PERF_COUNT_SW_CPU_CLOCK");

        private final int preset;
        private final String names;

        KnownCounter(int preset, String... names) {
            this.preset = preset;
            this.names = " " + String.join(" ", names) + " ";
        }

        /** Whether this is the counter with that type and label. */
        private boolean is(int type, String label) {
            return type == preset || names.contains(" " + label.split(" ", 2)[0] + " ");
        }

        public static boolean isAny(int type, String label) {
            return Arrays.stream(values()).anyMatch(known -> known.is(type, label));
        }

        public int typeIn(Labels labels) {
            return labels.types()
                    .keySet()
                    .intStream()
                    .filter(type -> is(type, labels.types().get(type).label()))
                    .findFirst()
                    .orElse(preset);
        }
    }

    private static final Meaning OF_THE_USER = new Meaning(Role.USER, EventShape.LEVEL, Reference.NONE);

    private final Int2ObjectLinkedOpenHashMap<Meaning> declared = new Int2ObjectLinkedOpenHashMap<>(1024);
    private final List<Range> ranges = new ArrayList<>();
    private final Long2ObjectOpenHashMap<CallKind> calls = new Long2ObjectOpenHashMap<>();
    private final Map<Integer, Trait> traits = new LinkedHashMap<>();

    public void declare(int type, Meaning meaning) {
        declared.put(type, meaning);
    }

    public void declare(Range range) {
        ranges.add(range);
    }

    public void declare(int type, int call, CallKind kind) {
        calls.put(key(type, call), kind);
    }

    public void declare(int type, Trait trait) {
        traits.put(type, trait);
    }

    /** By event type, in the order of the tables. */
    public Map<Integer, Trait> traits() {
        return Collections.unmodifiableMap(traits);
    }

    private static long key(int type, long call) {
        return ((long) type << Integer.SIZE) ^ call;
    }

    public Meaning of(int type) {
        Meaning meaning = declared.get(type);
        for (int i = 0; meaning == null && i < ranges.size(); i++) {
            Range range = ranges.get(i);
            meaning = type >= range.first && type <= range.last ? range.meaning : null;
        }
        return meaning == null ? OF_THE_USER : meaning;
    }

    /** The declared types of that role, in the order of the tables. */
    public int[] typesOf(Role role) {
        return declared.keySet()
                .intStream()
                .filter(type -> of(type).role == role)
                .toArray();
    }

    public CallKind kindOf(int type, int call) {
        return calls.getOrDefault(key(type, call), CallKind.PLAIN);
    }

    /** The type that names the function at a level of a call's stack. Level 0 is the function that made the call. */
    public int callerType(int level) {
        return typesWith(Trait.FIRST_CALLER)[0] + level;
    }

    /** The type that names the source line at that level. */
    public int callerLineType(int level) {
        return typesWith(Trait.FIRST_CALLER_LINE)[0] + level;
    }

    public int[] typesWith(Trait trait) {
        return traits.entrySet().stream()
                .filter(entry -> entry.getValue() == trait)
                .mapToInt(Map.Entry::getKey)
                .toArray();
    }

    /**
     * Whether the type's readings tell of the time since the one before. Those of {@code -absolute-counters} are
     * running totals.
     */
    public boolean isCounter(int type, Labels labels) {
        return of(type).role() == Role.COUNTER
                && !labels.typeLabel(type).orElse("").startsWith("Absolute ");
    }

    /** The counters that have a label. */
    public int[] countersIn(Labels labels) {
        return labels.types()
                .keySet()
                .intStream()
                .filter(type -> isCounter(type, labels))
                .toArray();
    }

    /** In the order of the tables. */
    public int[] declaredTypes() {
        return declared.keySet().toIntArray();
    }
}
