package mpj2prv.internal.analysis.activity;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.IntFunction;
import mpj2prv.internal.trace.CallKind;
import mpj2prv.internal.trace.Definitions;
import mpj2prv.internal.trace.EventShape;
import mpj2prv.internal.trace.Labels;
import mpj2prv.internal.trace.Role;
import mpj2prv.internal.trace.Roles;
import mpj2prv.internal.trace.Trait;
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

    /** The tracer's releases number this type differently, but all give it this label. */
    private static final String TIME_IN_MPI = "Elapsed time in MPI";

    /** One event type's uses. */
    static final class Use {
        int family = -1;
        int counter = -1;

        /** Its place among the outer frames of {@link CallSites#keyOf}. */
        int outerFrame = -1;

        int[] dimensions = {};
        Trait trait;
        boolean timeInMpi;
        boolean marker;
        boolean ofIpc;
    }

    public final Definitions definitions;

    /** Of MPI's calls; an index in this is a family. */
    public final int[] callTypes;

    /** The types of the counters that tables add up. */
    public final int[] counters;

    private final List<String> dimensions = new ArrayList<>(STANDARD);
    private final IntArrayList types = IntArrayList.of(0, 0, 0, 0);
    private final Set<String> tables;
    private final Int2ObjectOpenHashMap<Use> uses = new Int2ObjectOpenHashMap<>();
    final CallSites sites;

    /** {@code tables} are standard names or event types. {@code marker} is the type that begins each iteration. */
    public Vocabulary(Definitions definitions, Collection<String> tables, OptionalInt marker) {
        this.definitions = definitions;
        this.tables = Set.copyOf(tables);
        Roles roles = definitions.roles();
        Labels labels = definitions.labels();
        callTypes = roles.typesOf(Role.MPI_CALL);
        for (int family = 0; family < callTypes.length; family++) {
            use(callTypes[family]).family = family;
        }
        roles.traits().forEach((type, trait) -> use(type).trait = trait);
        sites = new CallSites(definitions);
        for (int outer = 0; outer < sites.outerLevels; outer++) {
            use(sites.functionTypeAbove(outer)).outerFrame = 2 * outer;
            use(sites.lineTypeAbove(outer)).outerFrame = 2 * outer + 1;
        }
        follow(FUNCTION, firstLabelled(roles.typesOf(Role.FUNCTION)));
        follow(REGION, firstLabelled(roles.typesWith(Trait.PARALLEL_REGION)));
        for (String table : tables) {
            if (!dimensions.contains(table)) {
                dimensions.add(table);
                types.add(0);
                follow(dimensions.size() - 1, Integer.parseUnsignedInt(table));
            }
        }
        counters = tables.isEmpty() ? new int[0] : roles.countersIn(labels);
        for (int counter = 0; counter < counters.length; counter++) {
            use(counters[counter]).counter = counter;
        }
        for (Roles.KnownCounter counter : Roles.KnownCounter.values()) {
            use(counter.typeIn(labels)).ofIpc = true;
        }
        labels.types()
                .keySet()
                .intStream()
                .filter(type -> labels.typeLabel(type).orElseThrow().equals(TIME_IN_MPI))
                .forEach(type -> use(type).timeInMpi = true);
        marker.ifPresent(type -> use(type).marker = true);
    }

    private Use use(int type) {
        return uses.computeIfAbsent(type, (IntFunction<Use>) unused -> new Use());
    }

    private int firstLabelled(int[] candidates) {
        return Arrays.stream(candidates)
                .filter(definitions.labels().types()::containsKey)
                .findFirst()
                .orElse(candidates[0]);
    }

    private void follow(int dimension, int type) {
        types.set(dimension, type);
        use(type).dimensions = ArrayUtils.add(use(type).dimensions, dimension);
    }

    /** Null for a type that this analysis passes over. */
    Use useOf(int type) {
        return uses.get(type);
    }

    public List<String> dimensions() {
        return dimensions;
    }

    public boolean isAskedFor(int dimension) {
        return tables.contains(dimensions.get(dimension));
    }

    /** Whether the tracer has summed up the time in MPI between bursts. */
    boolean hasSummaries() {
        return uses.values().stream().anyMatch(use -> use.timeInMpi);
    }

    boolean nests(int dimension) {
        return definitions.roles().of(types.getInt(dimension)).shape() == EventShape.NESTED;
    }

    /** A trace's labels list the calls that it holds. One without them may hold any. */
    boolean mayHoldProbes() {
        Labels labels = definitions.labels();
        boolean labelled = false;
        for (int type : callTypes) {
            if (labels.types().containsKey(type)) {
                labelled = true;
                if (labels.types()
                        .get(type)
                        .values()
                        .keySet()
                        .longStream()
                        .anyMatch(call -> kindOf(callKey(type, call)) == CallKind.PROBE)) {
                    return true;
                }
            }
        }
        return !labelled;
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
            return labels.valueLabel(type, low).orElse(type + "=" + low);
        } else if (dimension == CALLER) {
            return sites.name(key);
        }
        return key == OTHER_VALUES ? "other values" : Labels.fullName(label(types.getInt(dimension), key));
    }

    /** The longest record of a key, in any dimension but that of the call sites. */
    public Lead longest(int dimension, long key) {
        return dimension == CALL
                ? new Lead.LongestEvent((int) (key >>> Integer.SIZE), key & 0xFFFF_FFFFL)
                : new Lead.LongestEvent(types.getInt(dimension), key);
    }

    private String label(int type, long value) {
        return definitions.labels().valueLabel(type, value).orElse(Long.toUnsignedString(value));
    }

    /** A call or a region, with all that is known of where it is in the code. */
    public String site(long[] context) {
        if (context[CALL] == 0) {
            return context[REGION] == 0
                    ? "a message outside MPI"
                    : "the parallel region " + name(REGION, context[REGION]);
        }
        int where = context[CALLER] != 0 ? CALLER : FUNCTION;
        return name(CALL, context[CALL]) + (context[where] == 0 ? "" : " in " + name(where, context[where]));
    }

    /** The function that holds the code, if the trace tells. */
    public Optional<String> function(long[] context) {
        return sites.function(context[CALLER])
                .or(() -> context[FUNCTION] == 0 ? Optional.empty() : Optional.of(name(FUNCTION, context[FUNCTION])));
    }
}
