package mpj2prv.internal.trace.calls;

import java.util.Arrays;

/** What other events say of a call: its call stack, its collective's arguments, and its counters. */
public final class CallDetails {
    // The fields. The first four are of a collective.
    public static final int COMMUNICATOR = 0;
    public static final int ROOT = 1;
    public static final int BYTES_SENT = 2;
    public static final int BYTES_RECEIVED = 3;

    /** The function that made the call, and the line there. Each further level of the stack adds such a pair. */
    public static final int CALLER = 4;

    public static final int LINE = 5;

    /** What was counted during the call, in the order of {@link EventUses#counters}. It is final at the call's end, and empty unless the uses are {@link EventUses#countingByCall}. */
    public final long[] counters;

    /** The event type whose labels name the line: that of an MPI call's first caller, or a function's own. */
    public int lineType;

    boolean isAnnounced;
    /** The fields from {@link #CALLER} on, with 0 for one that has no value. */
    public final long[] stack;

    private final long[] ofCollective = new long[CALLER];

    /** A bit for each field that has a value. */
    private long known;

    CallDetails(EventUses uses) {
        stack = new long[2 * uses.levels];
        counters = new long[uses.countedByCall];
    }

    public boolean isEmpty() {
        return known == 0;
    }

    /** The field's value, or else {@code otherwise}. */
    public long get(int field, long otherwise) {
        return !has(field) ? otherwise : field < CALLER ? ofCollective[field] : stack[field - CALLER];
    }

    /** The field's value, or else {@link Call#UNKNOWN}. */
    public long get(int field) {
        return get(field, Call.UNKNOWN);
    }

    boolean has(int field) {
        return (known >>> field & 1) != 0;
    }

    void set(EventUse use, long value) {
        int field = use.detail();
        known |= 1L << field;
        if (field < CALLER) {
            ofCollective[field] = value;
        } else {
            stack[field - CALLER] = value;
            lineType = field == LINE ? use.type() : lineType;
        }
    }

    void clear() {
        if (known >>> CALLER != 0) {
            Arrays.fill(stack, 0);
        }
        known = 0;
        isAnnounced = false;
    }
}
