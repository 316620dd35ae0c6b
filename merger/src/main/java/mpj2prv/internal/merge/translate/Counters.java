package mpj2prv.internal.merge.translate;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.Arrays;
import mpj2prv.internal.formats.extrae.RecordCursor;
import mpj2prv.internal.formats.extrae.RecordFormat;
import mpj2prv.internal.runtime.diagnostics.Anomaly;

/** One thread's hardware counters. Records hold running totals, and the trace shows the growth since the last. */
public final class Counters {
    private static final long SAMPLING_TRIGGER = -2;

    private final TracedThread thread;
    private final boolean absolute;
    private final long[] previous = new long[RecordFormat.MAX_SLOTS];
    private final long[] growths = new long[RecordFormat.MAX_SLOTS];
    private long set;
    private int[] types;
    private long switchTime = -1;

    // Most sets leave most slots unused.
    private int[] typesOfUsed;
    private int[] usedSlots;
    private int[] usedTypes;

    /** By set: a bit for each slot that drives sampling, and so holds no reading. */
    private Long2IntOpenHashMap triggers;

    Counters(TracedThread thread) {
        this.thread = thread;
        absolute = thread.task().options().absoluteCounters;
    }

    public void switchTo(long newSet) {
        int[] old = switchTime < 0 ? null : currentTypes();
        set = newSet;
        switchTime = thread.time();
        types = currentTypes();
        Arrays.fill(previous, 0);
        thread.emit(CounterTypes.ACTIVE_SET, set + 1);
        for (int slot = 0; types != null && slot < types.length; slot++) {
            if (types[slot] != 0 && (old == null || !IntArrayList.wrap(old).contains(types[slot]))) {
                thread.emit(types[slot], 0);
            }
        }
    }

    public void markTriggers(RecordCursor record) {
        triggers = triggers == null ? new Long2IntOpenHashMap() : triggers;
        for (int slot = 0; slot < record.slots(); slot++) {
            if (record.slot(slot) == SAMPLING_TRIGGER) {
                triggers.put(set, triggers.get(set) | (1 << slot));
            }
        }
        types = currentTypes();
    }

    private int[] currentTypes() {
        int[] defined = thread.task().counterSets().get(set);
        if (defined == null || triggers == null) {
            return defined;
        }
        int[] read = defined.clone();
        for (int slot = 0; slot < read.length; slot++) {
            read[slot] = (triggers.get(set) & (1 << slot)) == 0 ? read[slot] : 0;
        }
        return read;
    }

    void read(RecordCursor record) {
        if (thread.time() == switchTime) {
            return;
        }
        if (types == null && (types = currentTypes()) == null) {
            if (!thread.task().plan().application().isCounterless()) {
                thread.task().tally().count(Anomaly.UNDEFINED_COUNTER_SET);
            }
            return;
        }
        if (types != typesOfUsed) {
            findUsedSlots();
        }
        for (int i = 0; i < usedSlots.length; i++) {
            int slot = usedSlots[i];
            growths[i] = record.slot(slot) - previous[slot];
            previous[slot] += growths[i];
        }
        thread.emitReading(usedTypes, growths);
        if (absolute) {
            emitTotals();
        }
    }

    private void findUsedSlots() {
        IntArrayList slots = new IntArrayList(types.length);
        IntArrayList used = new IntArrayList(types.length);
        for (int slot = 0; slot < types.length; slot++) {
            if (types[slot] != 0 && thread.task().counterSets().isKept(types[slot])) {
                slots.add(slot);
                used.add(types[slot]);
            }
        }
        typesOfUsed = types;
        usedSlots = slots.toIntArray();
        usedTypes = used.toIntArray();
    }

    private void emitTotals() {
        for (int slot = 0; slot < types.length; slot++) {
            if (types[slot] != 0) {
                thread.emit(types[slot] + CounterTypes.ABSOLUTE_OFFSET, previous[slot]);
            }
        }
    }
}
