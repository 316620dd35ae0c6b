package mpj2prv.internal.trace.calls;

import mpj2prv.internal.trace.EventShape;
import mpj2prv.internal.trace.Role;

/**
 * What the events of one type do for the calls.
 *
 * @param slot if they enter and leave calls, a small number that no other such type has; else {@link #NONE}
 * @param counter the type's index among {@link EventUses#counters}, or {@link #NONE}
 * @param detail the field of {@link CallDetails} that they give, or {@link #NONE}
 */
public record EventUse(int type, Role role, EventShape shape, int slot, int counter, int detail) {
    public static final int NONE = -1;

    public boolean marksCalls() {
        return slot != NONE;
    }

    /** Whether they come with each entry and exit of another type, as the lines of functions do. */
    boolean shadowsCalls() {
        return detail == CallDetails.LINE && shape == EventShape.NESTED;
    }

    /** False for a type that only its consumer takes for calls, as a table by that type does. Its events stay events too. */
    boolean isCallByNature() {
        return role == Role.MPI_CALL || shape == EventShape.NESTED;
    }

    /** Most events of a trace with call stacks are such. */
    boolean isOnlyDetail() {
        return detail != NONE && slot == NONE && counter == NONE;
    }

    public boolean isUsed() {
        return slot != NONE || counter != NONE || detail != NONE;
    }
}
