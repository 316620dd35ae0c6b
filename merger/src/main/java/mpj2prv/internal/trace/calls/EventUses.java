package mpj2prv.internal.trace.calls;

import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.Arrays;
import java.util.Map;
import java.util.function.IntPredicate;
import mpj2prv.internal.trace.EventShape;
import mpj2prv.internal.trace.Roles;
import mpj2prv.internal.trace.Trait;
import mpj2prv.internal.trace.TypeTable;
import org.apache.commons.lang3.ArrayUtils;

/** Tells what each event type does for the calls. Each fold needs its own. */
public final class EventUses {
    /** The most levels of a call stack that {@link CallDetails} can hold. */
    public static final int MOST_LEVELS = 30;

    private static final Map<Trait, Integer> OF_COLLECTIVES = Map.of(
            Trait.COMMUNICATOR,
            CallDetails.COMMUNICATOR,
            Trait.ROOT,
            CallDetails.ROOT,
            Trait.BYTES_SENT,
            CallDetails.BYTES_SENT,
            Trait.BYTES_RECEIVED,
            CallDetails.BYTES_RECEIVED);

    private final Roles roles;
    private final IntPredicate isCall;
    private final int[] counters;
    final int levels;
    private final Int2IntMap details = new Int2IntOpenHashMap();
    final TypeTable<EventUse> byType = new TypeTable<>(this::find);
    private int slots;

    /** How many of the counters are summed for each call: all or none. */
    int countedByCall;

    /**
     * @param isCall accepts the types whose events enter and leave calls
     * @param counters the types whose readings are added up
     * @param levels how many levels of a call's stack are kept with it
     */
    public EventUses(Roles roles, IntPredicate isCall, int[] counters, int levels) {
        this.roles = roles;
        this.isCall = isCall;
        this.counters = counters;
        this.levels = levels;
        OF_COLLECTIVES.forEach((trait, field) ->
                Arrays.stream(roles.typesWith(trait)).forEach(type -> details.put(type, (int) field)));
        for (int level = 0; level < levels; level++) {
            details.put(roles.callerType(level), CallDetails.CALLER + 2 * level);
            details.put(roles.callerLineType(level), CallDetails.LINE + 2 * level);
        }
    }

    /** Takes every type whose values last beyond their event for a call. That is what a cut or a timeline must follow. */
    public static EventUses ofAllLasting(Roles roles) {
        return new EventUses(roles, type -> roles.of(type).shape() != EventShape.POINT, new int[0], 0);
    }

    /** Has each call's {@link CallDetails#counters} filled in. */
    public EventUses countingByCall() {
        countedByCall = counters.length;
        return this;
    }

    public EventUse of(int type) {
        return byType.of(type);
    }

    public int[] counters() {
        return counters;
    }

    private EventUse find(int type) {
        Roles.Meaning meaning = roles.of(type);
        return new EventUse(
                type,
                meaning.role(),
                meaning.shape(),
                isCall.test(type) ? slots++ : EventUse.NONE,
                ArrayUtils.indexOf(counters, type),
                meaning.isLineOfFunction() ? CallDetails.LINE : details.getOrDefault(type, EventUse.NONE));
    }
}
