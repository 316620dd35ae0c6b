package mpj2prv.internal.trace.calls;

import it.unimi.dsi.fastutil.objects.ObjectArrays;
import java.util.Arrays;
import java.util.List;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.trace.EventShape;
import org.apache.commons.lang3.ArrayUtils;

/**
 * One thread's open calls. This is the one place that pairs entries with exits: the report, the timeline, cuts and
 * exports all use it. Once it has been as deep as the thread ever gets, it allocates nothing.
 *
 * <p>Each event type has a stack of its own, which works as its {@link EventShape} says. Calls of different types may
 * therefore cross. For example, take a function type F, which nests, and an MPI type M, which does not. The events
 * {@code F=main F=solve M=Send M=Recv F=0} end Send at Recv's entry, end solve, and leave main and Recv open. An exit
 * without an entry ends nothing.
 */
public final class CallStack {
    /** A trace that has lost its exits must not fill the memory. Real recursion stays far below this. */
    public static final int DEEPEST = 100_000;

    // The calls that {@link #open()} lists.
    Call[] open = new Call[2];
    int depth;

    /** The calls that can be used again, each the {@link Call#enclosing} of the one before. Null if there is none. */
    private Call unused;

    /** By {@link EventUse#slot}. */
    private Call[] innermost = {};

    /** Applies an event, for a consumer that needs only to know what is open afterwards. */
    public void apply(EventUse use, long time, long value) {
        Call left = leave(use, time, value);
        if (left != null) {
            recycle(left);
        }
        enter(use, time, value);
    }

    /** The calls of all types, in the order in which they began. */
    public List<Call> open() {
        return Arrays.asList(open).subList(0, depth);
    }

    /** Null if no call of that type is open. */
    public Call innermost(EventUse use) {
        return use.slot() < innermost.length ? innermost[use.slot()] : null;
    }

    /** The first half of an event. Returns the call that it ends, or null. Give that to {@link #recycle} in the end. */
    Call leave(EventUse use, long time, long value) {
        Call call = value == 0 || use.shape() != EventShape.NESTED ? innermost(use) : null;
        if (call != null) {
            call.end = time;
            innermost[use.slot()] = call.enclosing;
            if (open[--depth] != call) {
                removeCrossed(call);
            }
        }
        return call;
    }

    private void removeCrossed(Call call) {
        int index = ArrayUtils.lastIndexOf(open, call, depth);
        System.arraycopy(open, index + 1, open, index, depth - index);
    }

    /** The second half of an event. Returns the call that it begins, or null. */
    Call enter(EventUse use, long time, long value) {
        if (value == 0 && use.shape() != EventShape.SETTING) {
            return null;
        }
        if (unused == null || use.slot() >= innermost.length || depth == open.length) {
            makeRoom(use);
        }
        Call call = unused;
        unused = call.enclosing;
        call.use = use;
        call.value = value;
        call.begin = time;
        call.end = Call.UNKNOWN;
        call.depth = depth;
        call.enclosing = innermost[use.slot()];
        call.nesting = call.enclosing == null ? 0 : call.enclosing.nesting + 1;
        if (call.nesting >= DEEPEST) {
            throw tooDeep(Integer.toUnsignedString(use.type()));
        }
        innermost[use.slot()] = call;
        open[depth++] = call;
        return call;
    }

    private void makeRoom(EventUse use) {
        innermost = ObjectArrays.grow(innermost, use.slot() + 1);
        open = ObjectArrays.grow(open, depth + 1);
        unused = unused == null ? new Call() : unused;
    }

    void recycle(Call ended) {
        ended.enclosing = unused;
        unused = ended;
    }

    private static Failure tooDeep(String type) {
        return new Failure("calls of event type " + type + " nest deeper than the limit of " + DEEPEST
                + ", as where their exits are lost; leave them out with -drop " + type);
    }
}
