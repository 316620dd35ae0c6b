package mpj2prv.internal.merge.translate;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import mpj2prv.internal.trace.State;

/** The calls that share one record type and are told apart by a code. */
public final class Codes {
    /** {@code state} is null for a call that leaves the state alone. */
    public record Code(int number, State state, String label) {}

    private static final int LIMIT = 128;

    private final Code[] byNumber = new Code[LIMIT];
    private final EventType type;

    /** The labels go to the values of {@code type}. */
    public Codes(EventType type) {
        this.type = type;
    }

    public Codes add(int number, State state, String label) {
        byNumber[number] = new Code(number, state, label);
        type.values(number, label);
        return this;
    }

    /** Gives a state to a code that is never written as a value. */
    public Codes addUnwritten(int number, State state, String meaning) {
        byNumber[number] = new Code(number, state, meaning);
        return this;
    }

    /** Null if the code has none or is unknown. */
    public State stateOf(long number) {
        return number < 0 || number >= LIMIT || byNumber[(int) number] == null ? null : byNumber[(int) number].state;
    }

    public EventType type() {
        return type;
    }

    public List<Code> all() {
        return Arrays.stream(byNumber).filter(Objects::nonNull).toList();
    }
}
