package mpj2prv.internal.trace.segments;

import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.concurrent.atomic.LongAdder;
import mpj2prv.internal.runtime.store.BlockStore;
import mpj2prv.internal.runtime.store.Series;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.RecordSink;
import mpj2prv.internal.trace.Records;
import mpj2prv.internal.trace.Roles;
import mpj2prv.internal.trace.State;
import mpj2prv.internal.trace.Trait;

/** Gathers what {@link Facts} needs from the records. Its folds may run side by side, each on its own threads. */
final class Survey {
    // The bits of a thread.
    static final int HAS_STATES = 1;
    static final int CREATED = 2;
    static final int ON_DEVICE = 4;

    private static final int NOT_CREATED = State.NOT_CREATED.number();
    private static final int NOT_TRACING = State.NOT_TRACING.number();

    /**
     * With few threads, each one's latest end gets a cache line of its own, which workers would otherwise take from each other.
     * The first line stays empty, since all read the array's length there.
     */
    private static final int FEW_THREADS = 4096;

    final byte[] bits;

    /** The states that begin before an earlier one has ended. That is their overlaps only if the records came in order of time. */
    final LongAdder overlaps = new LongAdder();

    /** When tracing was off, as begin, end and thread. */
    final Series untraced;

    /** Empty where no task has further threads, since only those can be streams. */
    final IntSet deviceTypes;

    private final boolean hasDevices;
    private final int spacing;
    private final long[] stateEnds;

    Survey(Header header, Roles roles, BlockStore store) {
        bits = new byte[header.threads()];
        untraced = new Series(store, BlockStore.Lifetime.UNTIL_WRITTEN, 3, 1 << 12);
        deviceTypes = header.threads() == header.tasks() ? IntSet.of() : IntSet.of(roles.typesWith(Trait.ON_DEVICE));
        hasDevices = !deviceTypes.isEmpty();
        spacing = bits.length <= FEW_THREADS ? 16 : 1;
        stateEnds = new long[spacing * (bits.length + 1)];
    }

    /** Feeds the survey from a stored trace. */
    final class Sink implements RecordSink {

        @Override
        public void state(long cpu, int thread, long begin, long end, int state) {
            addState(thread, begin, end, state);
        }

        @Override
        public void events(long cpu, int thread, long time, long[] pairs, int count) {
            for (int event = 0; event < count; event++) {
                addEvent(thread, (int) pairs[2 * event]);
            }
        }

        @Override
        public void message(long[] row, long flags) {
            // Messages tell nothing of a thread's kind.
        }
    }

    void addState(int thread, long begin, long end, int state) {
        set(thread, state == NOT_CREATED ? HAS_STATES : HAS_STATES | CREATED);
        if (end > begin) {
            int place = spacing * (thread + 1);
            long before = stateEnds[place];
            stateEnds[place] = Math.max(before, end);
            if (begin < before) {
                overlaps.increment();
            }
            if (state == NOT_TRACING) {
                addUntraced(thread, begin, end);
            }
        }
    }

    void addPlainThread(int thread) {
        set(thread, HAS_STATES | CREATED);
    }

    private synchronized void addUntraced(int thread, long begin, long end) {
        untraced.add(new long[] {begin, end, thread});
    }

    void addEvents(Records events, int first) {
        for (int event = first; hasDevices && event < events.events(); event++) {
            addEvent(events.thread(), events.type(event));
        }
    }

    private void addEvent(int thread, int type) {
        set(thread, deviceTypes.contains(type) ? ON_DEVICE : 0);
    }

    /** Asking first keeps the cache line shared between the workers. */
    private void set(int thread, int more) {
        if ((bits[thread] & more) != more) {
            bits[thread] |= (byte) more;
        }
    }
}
