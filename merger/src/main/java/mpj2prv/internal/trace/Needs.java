package mpj2prv.internal.trace;

import java.util.function.IntPredicate;

/**
 * What a fold will look at. A trace may leave out the rest, where that saves time.
 *
 * @param arrivals whether a message is also wanted by the fold that has its receiver, and not only by that of its
 *     sender
 * @param isLastReading whether the trace may give its room back as it is read
 * @param span only the records that begin within it are read
 */
public record Needs(
        IntPredicate eventTypes,
        IntPredicate tasks,
        boolean arrivals,
        boolean isLastReading,
        Span span,
        Opening opening) {
    /** Writes the records that open what a thread is in at the start of the span: its state, and its calls. */
    public interface Opening {
        void write(int thread, RecordBatch out);
    }

    /** Every record once: a message goes to the fold of its sender. */
    public static final Needs ALL_RECORDS = only(type -> true);

    /** Neither events nor messages. */
    public static final Needs STATES = only(type -> false);

    public static Needs only(IntPredicate eventTypes) {
        return new Needs(eventTypes, task -> true, false, false, Span.ALL, (thread, out) -> {});
    }

    /** The fold may still get other tasks that are stored with these. */
    public Needs ofTasks(IntPredicate wanted) {
        return new Needs(eventTypes, wanted, arrivals, isLastReading, span, opening);
    }

    public Needs withArrivals() {
        return new Needs(eventTypes, tasks, true, isLastReading, span, opening);
    }

    public Needs forTheLastTime() {
        return new Needs(eventTypes, tasks, arrivals, true, span, opening);
    }

    public Needs during(Span wanted, Opening atItsStart) {
        return new Needs(eventTypes, tasks, arrivals, isLastReading, wanted, atItsStart);
    }
}
