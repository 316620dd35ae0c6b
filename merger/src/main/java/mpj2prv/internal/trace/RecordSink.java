package mpj2prv.internal.trace;

/**
 * Takes records field by field, as a stored trace decodes them. A {@link RecordBatch} collects them for a {@link Fold}.
 * A consumer that would only take the batch apart again saves that copy by being a sink itself.
 */
public interface RecordSink {
    void state(long cpu, int thread, long begin, long end, int state);

    /** The first {@code count} pairs are the types and values of events at one time. There is one at least. */
    void events(long cpu, int thread, long time, long[] pairs, int count);

    default void event(long cpu, int thread, long time, int type, long value) {
        events(cpu, thread, time, new long[] {type, value}, 1);
    }

    /** {@code row} has the columns of {@link RecordBatch}, and {@code flags} are those of {@link Cells}. */
    void message(long[] row, long flags);

    /** As {@link Fold#finishTasks}. */
    default void finishTasks() {}
}
