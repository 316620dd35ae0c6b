package mpj2prv.internal.report;

import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import mpj2prv.internal.paraver.Labels;

/** Count and time per MPI call. As in Paraver, a call lasts until the thread's next event of the same type. */
final class MpiCalls {
    /** Point-to-point; then come collective, other, one-sided and I/O. */
    private static final int FIRST_TYPE = 50_000_001;

    private static final int TYPES = 5;

    private static final class Total {
        long count;
        double time;
    }

    private final Scope scope;
    private final Waits waits;
    private final List<Long2ObjectMap<Total>> totals = new ArrayList<>();

    // Per thread and type.
    private final long[] openCall;
    private final long[] openedAt;

    // Per thread. Calls of different types may nest, and their time must count once.
    private final int[] depth;
    private final long[] enteredAt;
    private final double[] timeInside;

    MpiCalls(Scope scope, Waits waits) {
        this.scope = scope;
        this.waits = waits;
        int threads = scope.header.threads();
        openCall = new long[threads * TYPES];
        openedAt = new long[threads * TYPES];
        depth = new int[threads];
        enteredAt = new long[threads];
        timeInside = new double[threads];
        for (int family = 0; family < TYPES; family++) {
            totals.add(new Long2ObjectOpenHashMap<>());
        }
    }

    static boolean isCall(int type) {
        return type >= FIRST_TYPE && type < FIRST_TYPE + TYPES;
    }

    void event(int thread, long time, int type, long call) {
        int slot = thread * TYPES + type - FIRST_TYPE;
        if (openCall[slot] != 0) {
            close(thread, type, openCall[slot], openedAt[slot], time);
        }
        openCall[slot] = call;
        openedAt[slot] = time;
        if (call != 0 && depth[thread]++ == 0) {
            enteredAt[thread] = time;
        }
    }

    private void close(int thread, int type, long call, long begin, long end) {
        if (--depth[thread] == 0) {
            timeInside[thread] += (double) scope.overlap(enteredAt[thread], end);
        }
        long time = scope.overlap(begin, end);
        if (time > 0 || scope.hasTime(begin)) {
            Total total = totals.get(type - FIRST_TYPE).computeIfAbsent(call, unused -> new Total());
            total.count++;
            total.time += (double) time;
            if (type == FIRST_TYPE) {
                waits.call(thread, call, begin, end);
            }
        }
    }

    /** Ends the calls that a killed or cut run left open. */
    void closeAll(long time) {
        for (int slot = 0; slot < openCall.length; slot++) {
            event(slot / TYPES, time, FIRST_TYPE + slot % TYPES, 0);
        }
    }

    double timeInside(int thread) {
        return timeInside[thread];
    }

    List<Report.CallTime> table(Labels labels) {
        List<Report.CallTime> table = new ArrayList<>();
        for (int family = 0; family < TYPES; family++) {
            for (Long2ObjectMap.Entry<Total> entry : totals.get(family).long2ObjectEntrySet()) {
                int type = FIRST_TYPE + family;
                String name = labels.valueLabel(type, entry.getLongKey()).orElse(type + "=" + entry.getLongKey());
                table.add(new Report.CallTime(name, entry.getValue().count, entry.getValue().time));
            }
        }
        table.sort(Comparator.comparingDouble(Report.CallTime::time).reversed().thenComparing(Report.CallTime::name));
        return table;
    }
}
