package mpj2prv.internal.trace;

import java.util.function.IntPredicate;

/**
 * What a fold will look at. A trace may leave out the rest, where that saves time.
 *
 * @param arrivals whether a message is also wanted by the fold that has its receiver, and not only by that of its sender
 * @param span only the records that begin within it are read
 * @param leadIn before this time, the fold only keeps track of what is open, and needs no messages and no events that do not last
 */
public record Needs(
        Kinds kinds,
        IntPredicate eventTypes,
        IntPredicate tasks,
        boolean arrivals,
        Span span,
        Opening opening,
        long leadIn) {

    /** Which kinds of record are wanted. */
    public enum Kinds {
        ALL,
        STATES
    }

    /** Writes the records that open what a thread is in at the start of the span: its state, and its calls. */
    public interface Opening {
        void write(int thread, RecordSink out);
    }

    /** Every record once: a message goes to the fold of its sender. */
    public static final Needs ALL_RECORDS = only(type -> true);

    public static final Needs STATES = of(Kinds.STATES, type -> false);

    /** States, messages, and the events of these types. */
    public static Needs only(IntPredicate eventTypes) {
        return of(Kinds.ALL, eventTypes);
    }

    private static Needs of(Kinds kinds, IntPredicate eventTypes) {
        return new Needs(kinds, eventTypes, task -> true, false, Span.ALL, (thread, out) -> {}, 0);
    }

    /** The fold may still get other tasks that are stored with these. */
    public Needs ofTasks(IntPredicate wanted) {
        return new Needs(kinds, eventTypes, wanted, arrivals, span, opening, leadIn);
    }

    public Needs withArrivals() {
        return new Needs(kinds, eventTypes, tasks, true, span, opening, leadIn);
    }

    public Needs during(Span wanted, Opening atItsStart) {
        return new Needs(kinds, eventTypes, tasks, arrivals, wanted, atItsStart, leadIn);
    }

    public Needs leadingIn(long until) {
        return new Needs(kinds, eventTypes, tasks, arrivals, span, opening, until);
    }
}
