package mpj2prv.internal.analysis.replay;

import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.io.Serializable;
import java.util.Arrays;
import java.util.function.LongFunction;
import mpj2prv.internal.analysis.activity.Contexts;
import mpj2prv.internal.analysis.activity.Largest;
import mpj2prv.internal.analysis.activity.Scope;
import mpj2prv.internal.runtime.numbers.Sum;

/** The waits within the focus by the partner that they waited for directly, as Scalasca counts them. */
public final class WaitStates implements Serializable {
    /** The waits for one call site of one task. {@code longest} is the late call that was waited for longest. */
    public static final class Row implements Serializable {
        public final Sum time = new Sum();
        public final Largest longest = new Largest();
        public long count;

        public void add(Row other) {
            time.add(other.time);
            longest.offer(other.longest);
            count += other.count;
        }
    }

    // A key's upper 32 bits are the partner's task, and its lower 32 the partner's site.
    public final Long2ObjectOpenHashMap<Row> lateSenders = new Long2ObjectOpenHashMap<>();
    public final Long2ObjectOpenHashMap<Row> lateReceivers = new Long2ObjectOpenHashMap<>();
    public final Long2ObjectOpenHashMap<Row> atCollectives = new Long2ObjectOpenHashMap<>();

    // Waiting time, by the thread that waited and by the context of its call.
    public final long[] byThread;
    public final long[] byContext;

    private final transient Scope focus;
    private final transient Contexts contexts;

    WaitStates(Scope focus, Contexts contexts) {
        this.focus = focus;
        this.contexts = contexts;
        byThread = new long[focus.header.threads()];
        byContext = new long[contexts.count()];
    }

    /** {@code until} is on the waiter's clock. */
    void add(Long2ObjectOpenHashMap<Row> table, Player waiter, long until, CallEntry late) {
        long time = focus.overlap(waiter.begin, Math.min(waiter.end, until));
        if (time > 0) {
            Row row = rowOf(
                    table, (long) focus.header.taskOf(late.thread()) << Integer.SIZE | contexts.siteOf(late.context()));
            row.time.add(time);
            row.count++;
            row.longest.offer(time, late.thread(), late.time(), late.end());
            byThread[waiter.thread] += time;
            byContext[waiter.context] += time;
        }
    }

    private static Row rowOf(Long2ObjectOpenHashMap<Row> table, long key) {
        return table.computeIfAbsent(key, (LongFunction<Row>) unused -> new Row());
    }

    void add(WaitStates other) {
        other.lateSenders.forEach((key, row) -> rowOf(lateSenders, key).add(row));
        other.lateReceivers.forEach((key, row) -> rowOf(lateReceivers, key).add(row));
        other.atCollectives.forEach((key, row) -> rowOf(atCollectives, key).add(row));
        Arrays.setAll(byThread, thread -> byThread[thread] + other.byThread[thread]);
        Arrays.setAll(byContext, context -> byContext[context] + other.byContext[context]);
    }
}
