package mpj2prv.internal.trace.segments;

import mpj2prv.internal.runtime.diagnostics.Tally;
import mpj2prv.internal.trace.Reference;

/** Takes the states and events of one task after another, in any order of time. Each worker has its own. */
public interface TaskOutput {
    void start(TaskThreads task, Tally tally);

    /** Ends the thread's open state and opens another. State 0 is a gap. The last lasts until the trace ends. */
    void state(long actor, long time, int state);

    void event(long actor, long time, int type, long value, Reference reference);

    /** A state and an event at once, as a call's begin or end gives them. Most records are such. */
    default void stateAndEvent(long actor, long time, int state, int type, long value) {
        state(actor, time, state);
        event(actor, time, type, value, Reference.NONE);
    }

    /** The events of one counter reading, but for the values that are negative. {@code types} must never change. */
    default void reading(long actor, long time, int[] types, long[] values) {
        for (int i = 0; i < types.length; i++) {
            if (values[i] >= 0) {
                event(actor, time, types[i], values[i], Reference.NONE);
            }
        }
    }

    void finish();
}
