package mpj2prv.internal.merge.translate;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.Arrays;
import java.util.function.Predicate;
import mpj2prv.internal.merge.match.Half;
import mpj2prv.internal.trace.Reference;
import mpj2prv.internal.trace.State;
import mpj2prv.internal.trace.segments.Actor;
import mpj2prv.internal.trace.segments.TaskOutput;

/** One thread during translation. Its methods are the steps that rules are made of, taken at the record's time. */
public final class TracedThread {
    private static final int NOT_TRACING = State.NOT_TRACING.number();
    private static final long NOT_IN_CALL = -1;

    private final TracedTask task;
    private final TaskOutput output;
    private final Long2IntOpenHashMap sites;
    private final int number;
    private final boolean splitsStates;
    private final Counters counters;
    private long actor;
    private long time;
    private long lastTime;
    private long callBegan = NOT_IN_CALL;

    /** The bottom stays 0, idle, which is what an empty stack shows. */
    private byte[] states = new byte[8];

    private int depth;
    private int shownState;

    TracedThread(TracedTask task, TaskOutput output, Long2IntOpenHashMap sites, int number) {
        this.sites = sites;
        this.task = task;
        this.output = output;
        this.number = number;
        splitsStates = task.options().splitStates;
        counters = new Counters(this);
        actor = Actor.of(number, 0);
        enterOrLeave(State.NOT_CREATED, true);
    }

    public TracedTask task() {
        return task;
    }

    public int number() {
        return number;
    }

    public Counters counters() {
        return counters;
    }

    public long time() {
        return time;
    }

    void moveTo(long newTime) {
        time = newTime;
        lastTime = Math.max(lastTime, newTime);
    }

    long lastTime() {
        return lastTime;
    }

    /** One of its task's threads, brought to the time of this one. Only a rule that reaches all threads may ask. */
    public TracedThread sibling(int other) {
        TracedThread sibling = task.thread(other);
        sibling.moveTo(time);
        return sibling;
    }

    boolean isInCallSince(long limit) {
        return callBegan != NOT_IN_CALL && callBegan < limit;
    }

    /** From now on its records are shown on the row of this virtual thread. */
    public void showAs(int virtualThread) {
        actor = Actor.of(number, virtualThread);
        task.virtualThreads = Math.max(task.virtualThreads, virtualThread);
    }

    /** The column {@link Half#ACTOR} of a half that it makes now. */
    public long halfActor() {
        return task.muted ? actor | Half.MUTED : actor;
    }

    public void beginCall() {
        callBegan = time;
    }

    /** Returns when the call began, or now if its begin was lost. */
    public long endCall() {
        long began = callBegan == NOT_IN_CALL ? time : callBegan;
        callBegan = NOT_IN_CALL;
        return began;
    }

    /** Pushes or pops the state, unless it is null, and shows the result. */
    public void enterOrLeave(State state, boolean enter) {
        if (state != null) {
            pushOrPop(state, enter);
        }
        updateState();
    }

    /** As {@link #enterOrLeave} and then {@link #emit(int, long)}. */
    void enterOrLeaveAndEmit(State state, boolean enter, int type, long value) {
        if (state != null) {
            pushOrPop(state, enter);
        }
        if (states[depth] != shownState && !task.muted) {
            shownState = states[depth];
            output.stateAndEvent(actor, time, shownState, type, value);
        } else {
            updateState();
            emit(type, value);
        }
    }

    /** A pop does nothing unless the state is on top. Neither shows until {@link #updateState}. */
    public void pushOrPop(State state, boolean push) {
        if (states[depth] == NOT_TRACING) {
            depth--;
        }
        if (push) {
            if (++depth == states.length) {
                states = Arrays.copyOf(states, 2 * depth);
            }
            states[depth] = (byte) state.number();
        } else if (depth > 0 && states[depth] == state.number()) {
            depth--;
        }
    }

    public void popAny() {
        depth = Math.max(0, depth - (states[depth] == NOT_TRACING ? 2 : 1));
    }

    public void resetStates(State base) {
        depth = 0;
        pushOrPop(base, true);
    }

    /** Whether it has entered such a state and not left it. The first on the stack is that of its mode, not of a call. */
    boolean isInside(Predicate<State> test) {
        for (int level = 2; level <= depth; level++) {
            if (test.test(State.numbered(states[level]).orElseThrow())) {
                return true;
            }
        }
        return false;
    }

    public void updateState() {
        if (states[depth] != shownState || splitsStates) {
            shownState = states[depth];
            output.state(actor, time, shownState);
        }
    }

    public void emit(int type, long value) {
        if (!task.muted) {
            output.event(actor, time, type, value, Reference.NONE);
        }
    }

    public void emit(long when, int type, long value, Reference reference) {
        if (!task.muted) {
            output.event(actor, when, type, value, reference);
        }
    }

    void emitReading(int[] types, long[] values) {
        if (!task.muted) {
            output.reading(actor, time, types, values);
        }
    }

    /** For a type whose values are labelled up to the largest that occurs. */
    public void emitCounted(int type, long value) {
        task.findings().countUpTo(type, value);
        emit(type, value);
    }

    public void emitAddress(EventType functions, long address) {
        emitAddress(functions.number(), functions.lineType(), address, functions.holdsReturnAddresses());
    }

    public void emitAddress(int functionType, int lineType, long address, boolean afterCall) {
        emitPartOfAddress(functionType, Reference.FUNCTION, address, afterCall);
        emitPartOfAddress(lineType, Reference.LINE, address, afterCall);
        if (task.options().libraryEvents && address != 0) {
            emit(time, Catalog.LIBRARY_TYPE, task.symbols().siteOf(address, afterCall, sites), Reference.LIBRARY);
        }
    }

    /** Writes a value under a type of the user's choice. If that type holds addresses, so does this event. */
    public void emitAsType(int type, long value) {
        EventType known = task.catalog().type(type);
        Reference holds = known == null ? task.symbols().heldBy(type) : known.holds();
        if (holds == Reference.FUNCTION || holds == Reference.LINE) {
            emitPartOfAddress(type, holds, value, known != null && known.holdsReturnAddresses());
        } else {
            emit(type, value);
        }
    }

    private void emitPartOfAddress(int type, Reference part, long address, boolean afterCall) {
        if (address == 0 || !task.options().translateAddresses) {
            emit(type, address);
        } else {
            emit(time, type, task.symbols().siteOf(address, afterCall, sites), part);
        }
    }
}
