package mpj2prv.internal.trace.calls;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;
import java.util.Arrays;
import java.util.List;
import mpj2prv.internal.trace.Role;
import mpj2prv.internal.trace.RunningStretch;
import mpj2prv.internal.trace.State;

/** Follows one thread's calls. The events of one time come in any order, so nothing is told of them until the time has moved on. */
final class ThreadFollower {
    /** A trace that never leaves its functions must not fill the memory. */
    private static final int DEEPEST = 4096;

    private static final int RUNNING = State.RUNNING.number();

    private final ThreadListener listener;
    private final ObjectArrayList<Call> open = new ObjectArrayList<>(2);
    private final RunningStretch running = new RunningStretch();

    private int openMpiCalls;

    // By counter: all that it has counted, and when it was last read.
    private final long[] totals;
    private final long[] readTimes;
    private long readAt = Call.UNKNOWN;

    // Of the latest time.
    private long now;
    private boolean wasInMpi;
    private final long[] reading;
    private boolean hasReading;
    /** The calls that begin or end now, in that order. */
    private Call[] steps = new Call[2];

    private int stepCount;
    private final ObjectArrayList<EventUse> otherUses = new ObjectArrayList<>(0);
    private final LongArrayList otherValues = new LongArrayList(0);

    ThreadFollower(ThreadListener listener, int counters) {
        this.listener = listener;
        totals = new long[counters];
        reading = new long[counters];
        Arrays.fill(reading, Call.UNKNOWN);
        readTimes = reading.clone();
    }

    void state(long begin, long end, int state) {
        long from = state == RUNNING && running.holds(begin) ? running.end() : begin;
        if (end > from) {
            listener.state(from, end, state);
            if (state == RUNNING) {
                running.add(from, end);
            }
        }
    }

    /** An event that a faulty trace lists too late counts as one of the latest time. */
    void moveTo(long time) {
        if (time > now) {
            settle();
            now = time;
        }
    }

    void count(int counter, long value) {
        reading[counter] = Math.max(0, reading[counter]) + value;
        hasReading = true;
    }

    void event(EventUse use, long value) {
        if (!(use.marksCalls() && step(use, value)) && (value != 0 || !use.shadowsCalls())) {
            otherUses.add(use);
            otherValues.add(value);
        }
    }

    private void settle() {
        if (hasReading) {
            settleReading();
        }
        if (otherUses.isEmpty()) {
            announceSteps();
        } else {
            settleWithOthers();
        }
        wasInMpi = openMpiCalls > 0;
    }

    private void settleWithOthers() {
        for (int i = 0; i < otherUses.size(); i++) {
            if (otherUses.get(i).detail() != EventUse.Detail.NONE
                    && addDetail(otherUses.get(i), otherValues.getLong(i))) {
                otherUses.set(i, null);
            }
        }
        announceSteps();
        for (int i = 0; i < otherUses.size(); i++) {
            if (otherUses.get(i) != null) {
                listener.event(now, otherUses.get(i).type(), otherValues.getLong(i));
            }
        }
        otherUses.clear();
        otherValues.clear();
    }

    /** A reading tells of the time before it, and so belongs to the calls that were open until now. */
    private void settleReading() {
        listener.reading(readAt == Call.UNKNOWN ? now : readAt, now, reading, wasInMpi);
        for (int counter = 0; counter < reading.length; counter++) {
            if (reading[counter] != Call.UNKNOWN) {
                totals[counter] += reading[counter];
                readTimes[counter] = now;
                reading[counter] = Call.UNKNOWN;
            }
        }
        readAt = now;
        hasReading = false;
    }

    /** Returns false for the end of a call that never began. As in Paraver, an MPI call ends at any next event of its type. */
    private boolean step(EventUse use, long value) {
        boolean isMpi = use.role() == Role.MPI_CALL;
        boolean left = (value == 0 || (isMpi && openMpiCalls > 0)) && leave(use.type());
        if (value != 0) {
            if (open.size() == DEEPEST) {
                leave(open.top().type);
            }
            Call call = new Call(use.type(), value, use.role(), now, open.size(), reading.length);
            open.push(call);
            addStep(call);
            openMpiCalls += isMpi ? 1 : 0;
        }
        return left || value != 0;
    }

    private boolean leave(int type) {
        for (int i = open.size() - 1; i >= 0; i--) {
            Call call = open.get(i);
            if (call.type == type) {
                call.end = now;
                openMpiCalls -= call.role == Role.MPI_CALL ? 1 : 0;
                addStep(open.remove(i));
                return true;
            }
        }
        return false;
    }

    private void addStep(Call call) {
        if (stepCount == steps.length) {
            steps = Arrays.copyOf(steps, 2 * stepCount);
        }
        steps[stepCount++] = call;
    }

    /** It belongs to what begins now, an MPI call rather than another; or else to the MPI call that goes on or ends. */
    private boolean addDetail(EventUse use, long value) {
        Call owner = null;
        List<Call> stepping = Arrays.asList(steps).subList(0, stepCount);
        for (Call call : stepping) {
            boolean fits = use.shadowsCalls()
                    ? call.role != Role.MPI_CALL && call.line == Call.UNKNOWN
                    : owner == null || call.role == Role.MPI_CALL;
            owner = call.begin == now && fits ? call : owner;
        }
        for (List<Call> calls :
                owner == null && !use.shadowsCalls() ? List.of(stepping, open) : List.<List<Call>>of()) {
            for (Call call : calls) {
                owner = call.role == Role.MPI_CALL ? call : owner;
            }
        }
        return owner != null && owner.take(use, value);
    }

    /** From its begin to its end, a call's counters hold the totals at its begin. */
    private void announceSteps() {
        for (int i = 0; i < stepCount; i++) {
            Call call = steps[i];
            long[] counted = call.counters;
            if (call.isAnnounced) {
                for (int counter = 0; counter < counted.length; counter++) {
                    counted[counter] =
                            readTimes[counter] > call.begin ? totals[counter] - counted[counter] : Call.UNKNOWN;
                }
                listener.end(call);
            } else {
                for (int counter = 0; counter < counted.length; counter++) {
                    counted[counter] = totals[counter];
                }
                call.isAnnounced = true;
                listener.begin(call);
            }
        }
        stepCount = 0;
    }

    /** Ends the calls that a killed or cut run left open. */
    void finish(long traceEnd) {
        settle();
        now = Math.max(now, traceEnd);
        while (!open.isEmpty()) {
            leave(open.top().type);
        }
        announceSteps();
        listener.finish();
    }
}
