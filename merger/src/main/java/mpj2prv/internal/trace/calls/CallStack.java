package mpj2prv.internal.trace.calls;

import it.unimi.dsi.fastutil.objects.ObjectArrayList;
import it.unimi.dsi.fastutil.objects.ObjectArrays;
import java.util.List;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.trace.EventShape;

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

    private final ObjectArrayList<Call> open = new ObjectArrayList<>(2);
    private final ObjectArrayList<Call> unused = new ObjectArrayList<>(2);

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
        return open;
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
            open.remove(open.top() == call ? open.size() - 1 : open.lastIndexOf(call));
        }
        return call;
    }

    /** The second half of an event. Returns the call that it begins, or null. */
    Call enter(EventUse use, long time, long value) {
        if (value == 0 && use.shape() != EventShape.SETTING) {
            return null;
        }
        innermost = ObjectArrays.grow(innermost, use.slot() + 1);
        Call call = unused.isEmpty() ? new Call() : unused.pop();
        call.use = use;
        call.value = value;
        call.begin = time;
        call.end = Call.UNKNOWN;
        call.depth = open.size();
        call.enclosing = innermost[use.slot()];
        call.nesting = call.enclosing == null ? 0 : call.enclosing.nesting + 1;
        if (call.nesting >= DEEPEST) {
            throw tooDeep(Integer.toUnsignedString(use.type()));
        }
        innermost[use.slot()] = call;
        open.push(call);
        return call;
    }

    void recycle(Call ended) {
        unused.push(ended);
    }

    private static Failure tooDeep(String type) {
        return new Failure("calls of event type " + type + " nest deeper than the limit of " + DEEPEST
                + ", as where their exits are lost; leave them out with -drop " + type);
    }
}
