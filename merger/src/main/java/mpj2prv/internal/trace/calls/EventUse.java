package mpj2prv.internal.trace.calls;

import mpj2prv.internal.trace.EventShape;
import mpj2prv.internal.trace.Reference;
import mpj2prv.internal.trace.Role;
import mpj2prv.internal.trace.Roles;
import mpj2prv.internal.trace.Trait;
import org.apache.commons.lang3.ArrayUtils;

/**
 * What the events of one type do for the calls.
 *
 * @param marksCalls whether they enter and leave calls
 * @param counter its place among the counters, or -1
 * @param shadowsCalls whether they come with each call of another type, as the lines of functions do
 */
record EventUse(int type, Role role, boolean marksCalls, int counter, Detail detail, boolean shadowsCalls) {
    /** What they say of the call that they come with. */
    enum Detail {
        NONE,
        CALLER,
        LINE,
        COMMUNICATOR,
        ROOT,
        BYTES_SENT,
        BYTES_RECEIVED
    }

    static EventUse of(int type, Roles roles, int[] counters) {
        Roles.Meaning meaning = roles.of(type);
        boolean nests = meaning.shape() == EventShape.NESTED;
        boolean shadows = nests && meaning.holds() == Reference.LINE;
        Trait trait = roles.traits().get(type);
        Detail detail = shadows
                ? Detail.LINE
                : trait == null
                        ? Detail.NONE
                        : switch (trait) {
                            case FIRST_CALLER -> Detail.CALLER;
                            case FIRST_CALLER_LINE -> Detail.LINE;
                            case COMMUNICATOR -> Detail.COMMUNICATOR;
                            case ROOT -> Detail.ROOT;
                            case BYTES_SENT -> Detail.BYTES_SENT;
                            case BYTES_RECEIVED -> Detail.BYTES_RECEIVED;
                            default -> Detail.NONE;
                        };
        return new EventUse(
                type,
                meaning.role(),
                (nests && !shadows) || meaning.role() == Role.MPI_CALL,
                ArrayUtils.indexOf(counters, type),
                detail,
                shadows);
    }
}
