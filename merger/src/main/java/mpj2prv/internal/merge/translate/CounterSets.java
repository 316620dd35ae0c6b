package mpj2prv.internal.merge.translate;

import java.util.ArrayList;
import java.util.List;
import mpj2prv.internal.formats.extrae.RecordCursor;
import mpj2prv.internal.merge.plan.Application;
import mpj2prv.internal.runtime.diagnostics.Anomaly;
import mpj2prv.internal.runtime.diagnostics.Limits;
import mpj2prv.internal.runtime.diagnostics.Tally;

/** The sets of hardware counters that a task has defined. */
public final class CounterSets {
    private static final int UNUSED = -1;

    private final CounterTypes types;
    private final Application application;
    private final Tally tally;
    private final List<int[]> sets = new ArrayList<>(1);

    CounterSets(CounterTypes types, Application application, Tally tally) {
        this.types = types;
        this.application = application;
        this.tally = tally;
    }

    /** Returns whether the record's number is one that a set can have. The first definition stands. */
    public boolean define(RecordCursor record) {
        if (record.value() < 0 || record.value() >= Limits.COUNTER_SETS) {
            return false;
        }
        int number = (int) record.value();
        while (sets.size() <= number) {
            sets.add(null);
        }
        if (sets.get(number) == null) {
            int[] bySlot = new int[record.slots()];
            for (int slot = 0; slot < bySlot.length; slot++) {
                int code = (int) record.slot(slot);
                bySlot[slot] = code == UNUSED ? 0 : typeOf(code);
            }
            sets.set(number, bySlot);
        }
        return true;
    }

    private int typeOf(int code) {
        int type = types.typeOf(application, code);
        if (type == 0) {
            type = CounterTypes.byCode(code);
            tally.count(Anomaly.UNLABELLED_COUNTER, "type " + type);
        }
        return type;
    }

    /** The event type of each slot, 0 where unused; or null if the set is not defined. */
    int[] get(long number) {
        return number >= 0 && number < sets.size() ? sets.get((int) number) : null;
    }

    boolean isKept(int type) {
        return types.isKept(type);
    }
}
