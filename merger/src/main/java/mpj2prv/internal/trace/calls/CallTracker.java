package mpj2prv.internal.trace.calls;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;
import java.util.Arrays;
import mpj2prv.internal.trace.TypeTable;

/**
 * Turns one thread's records into whole calls, each with its call site, sizes and counters, for the report and the
 * exports. The records must come in order of time.
 *
 * <p>The events of one time may come in any order, so the listener hears of them only once the time has moved on. For
 * example, a caller event, an entry of MPI_Send and a counter reading at time 10 become one reading, which belongs to
 * the time before 10, and then the begin of one call that has its site.
 */
public final class CallTracker {
    private final EventUses uses;
    private final ThreadListener listener;
    private final CallStack stack = new CallStack();
    private int openMpiCalls;
    private long lastTime;

    // By counter: all that it has counted, and when it was last read.
    private final long[] totals;
    private final long[] readTimes;
    private final ReadingTimes readings = new ReadingTimes();

    // What has happened at the latest time, and has not been announced yet.
    private long now;
    private boolean wasInMpi;
    private final long[] reading;
    private boolean hasReading;
    private Call[] begunOrEnded = new Call[2];
    private int changes;
    private final ObjectArrayList<EventUse> otherUses = new ObjectArrayList<>(2);
    private final LongArrayList otherValues = new LongArrayList(2);

    public CallTracker(EventUses uses, ThreadListener listener) {
        this.uses = uses;
        this.listener = listener;
        totals = new long[uses.countedByCall];
        reading = new long[uses.counters().length];
        Arrays.fill(reading, Call.UNKNOWN);
        readTimes = Arrays.copyOf(reading, totals.length);
    }

    public void state(long begin, long end, int state) {
        moveTo(begin);
        lastTime = Math.max(lastTime, end);
        if (end > begin) {
            listener.state(begin, end, state);
        }
    }

    /** As {@link RecordSink#events}. */
    public void events(long time, long[] pairs, int count) {
        moveTo(time);
        TypeTable<EventUse> byType = uses.byType;
        for (int cell = 0; cell < 2 * count; cell += 2) {
            EventUse use = byType.of((int) pairs[cell]);
            long value = pairs[cell + 1];
            if (!(use.isOnlyDetail() && describesLatest(use, value))) {
                event(use, value);
            }
        }
    }

    private void event(EventUse use, long value) {
        boolean isTaken = use.marksCalls() && enterOrLeave(use, value) && use.isCallByNature();
        if (use.counter() != EventUse.NONE && value >= 0) {
            reading[use.counter()] = Math.max(0, reading[use.counter()]) + value;
            hasReading = true;
        } else if (!(use.detail() == EventUse.NONE ? isTaken : describesLatest(use, value))) {
            otherUses.add(use);
            otherValues.add(value);
        }
    }

    /** Ends the calls that a killed or cut run left open. They last until {@code traceEnd}. */
    public void finish(long traceEnd) {
        announce();
        lastTime = Math.max(lastTime, now);
        now = Math.max(now, traceEnd);
        while (stack.depth > 0) {
            noteChange(stack.leave(stack.open[stack.depth - 1].use, now, 0));
        }
        announce();
        listener.finish(lastTime);
    }

    private void moveTo(long time) {
        if (time > now) {
            announce();
            now = time;
        }
    }

    /** Returns false for the exit of a call that never began. */
    private boolean enterOrLeave(EventUse use, long value) {
        Call left = stack.leave(use, now, value);
        if (left != null) {
            openMpiCalls -= left.isMpi() ? 1 : 0;
            noteChange(left);
        }
        Call entered = stack.enter(use, now, value);
        if (entered != null) {
            if (entered.details == null) {
                entered.details = new CallDetails(uses);
            }
            entered.details.clear();
            openMpiCalls += entered.isMpi() ? 1 : 0;
            noteChange(entered);
        }
        return left != null || entered != null;
    }

    private void noteChange(Call call) {
        if (changes == begunOrEnded.length) {
            begunOrEnded = Arrays.copyOf(begunOrEnded, 2 * changes);
        }
        begunOrEnded[changes++] = call;
    }

    /** The usual case of a detail, which needs no search: it follows the entry of its MPI call. */
    private boolean describesLatest(EventUse use, long value) {
        if (use.shadowsCalls() || changes == 0) {
            return use.shadowsCalls() && value == 0;
        }
        Call latest = begunOrEnded[changes - 1];
        return latest.end == Call.UNKNOWN && latest.isMpi() && offer(latest, use, value);
    }

    /**
     * Gives a detail to the first call that lacks it, of these: the MPI calls that begin now, the other calls that begin
     * now, and the MPI calls that end now or go on. A function's line goes only to a function that begins now.
     */
    private boolean findOwner(EventUse use, long value) {
        boolean mayBeMpi = !use.shadowsCalls();
        return (mayBeMpi && offer(begunOrEnded, changes, true, now, use, value))
                || offer(begunOrEnded, changes, false, now, use, value)
                || (mayBeMpi
                        && (offer(begunOrEnded, changes, true, 0, use, value)
                                || (openMpiCalls > 0 && offer(stack.open, stack.depth, true, 0, use, value))));
    }

    private static boolean offer(Call[] calls, int count, boolean isMpi, long earliestBegin, EventUse use, long value) {
        for (int i = 0; i < count; i++) {
            Call call = calls[i];
            if (call.isMpi() == isMpi && call.begin >= earliestBegin && offer(call, use, value)) {
                return true;
            }
        }
        return false;
    }

    private static boolean offer(Call call, EventUse use, long value) {
        if (call.details.has(use.detail())) {
            return false;
        }
        call.details.set(use, value);
        return true;
    }

    private void announce() {
        if (hasReading) {
            announceReading();
        }
        boolean hasOthers = !otherUses.isEmpty();
        if (hasOthers) {
            findOwners();
        }
        for (int i = 0; i < changes; i++) {
            announce(begunOrEnded[i]);
        }
        changes = 0;
        if (hasOthers) {
            announceOthers();
        }
        wasInMpi = openMpiCalls > 0;
    }

    private void findOwners() {
        for (int i = 0; i < otherUses.size(); i++) {
            EventUse use = otherUses.get(i);
            if (use.detail() != EventUse.NONE && findOwner(use, otherValues.getLong(i))) {
                otherUses.set(i, null);
            }
        }
    }

    private void announceOthers() {
        for (int i = 0; i < otherUses.size(); i++) {
            if (otherUses.get(i) != null) {
                listener.event(now, otherUses.get(i).type(), otherValues.getLong(i));
            }
        }
        otherUses.clear();
        otherValues.clear();
    }

    /** A reading tells of the time before it, and so belongs to the calls that were open until now. */
    private void announceReading() {
        listener.reading(readings.beginOfReadingAt(now), now, reading, wasInMpi);
        for (int counter = 0; counter < reading.length; counter++) {
            if (counter < totals.length && reading[counter] != Call.UNKNOWN) {
                totals[counter] += reading[counter];
                readTimes[counter] = now;
            }
            reading[counter] = Call.UNKNOWN;
        }
        hasReading = false;
    }

    /** From its begin to its end, a call's counters hold the thread's totals at its begin. */
    private void announce(Call call) {
        long[] counted = call.details.counters;
        if (call.details.isAnnounced) {
            for (int counter = 0; counter < counted.length; counter++) {
                counted[counter] = readTimes[counter] > call.begin ? totals[counter] - counted[counter] : Call.UNKNOWN;
            }
            listener.end(call);
            stack.recycle(call);
        } else {
            for (int counter = 0; counter < counted.length; counter++) {
                counted[counter] = totals[counter];
            }
            call.details.isAnnounced = true;
            listener.begin(call);
        }
    }
}
