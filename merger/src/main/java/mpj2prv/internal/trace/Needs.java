package mpj2prv.internal.trace;

import java.util.function.IntPredicate;

/**
 * What a fold will look at. A trace may leave out the rest, where that saves time.
 *
 * @param arrivals whether the fold needs the messages that arrive at its tasks from those of other folds
 * @param again whether the trace may be read again. If not, it can give its room back as it goes
 */
public record Needs(IntPredicate eventTypes, boolean arrivals, boolean again) {
    public static final Needs ALL = new Needs(type -> true, true);
    public static final Needs EACH_RECORD_ONCE = new Needs(type -> true, false);

    public Needs(IntPredicate eventTypes, boolean arrivals) {
        this(eventTypes, arrivals, true);
    }

    public Needs forTheLastTime() {
        return new Needs(eventTypes, arrivals, false);
    }
}
