package mpj2prv.internal.merge.models.mpi;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;
import mpj2prv.internal.merge.plan.Application;
import mpj2prv.internal.merge.translate.Communicator;

/** What one of a task's communicator handles means, from its definition until it is defined again. */
final class Handle {
    /** The context of messages on communicators that the tracer did not describe. */
    static final long COMMON_CONTEXT = 0x5851F42D4C957F2DL;

    /** Among the task's handles. */
    final int number;

    /** Null if it was never defined. */
    final Communicator communicator;

    final int placeholder;

    /** The application that ranks in its messages belong to. */
    final Application partners;

    private final long context;
    private final boolean reachesOutside;
    private BitSet members;

    Handle(
            int number,
            Communicator communicator,
            int placeholder,
            Application partners,
            long context,
            boolean reachesOutside) {
        this.number = number;
        this.communicator = communicator;
        this.placeholder = placeholder;
        this.partners = partners;
        this.context = context;
        this.reachesOutside = reachesOutside;
    }

    boolean isDefined() {
        return communicator != null;
    }

    /**
     * The tracer describes a copy of an intercommunicator by its local group alone. The two ends would then work out
     * different contexts, but each can see that the other is no member.
     */
    long contextWith(int partner) {
        return reachesOutside || hasMember(partner) ? context : COMMON_CONTEXT;
    }

    private boolean hasMember(int task) {
        IntArrayList ranges = communicator.members();
        if (ranges.size() == 2) {
            return task >= ranges.getInt(0) && task - ranges.getInt(0) < ranges.getInt(1);
        }
        if (members == null) {
            members = new BitSet();
            for (int i = 0; i < ranges.size(); i += 2) {
                members.set(ranges.getInt(i), ranges.getInt(i) + ranges.getInt(i + 1));
            }
        }
        return task >= 0 && members.get(task);
    }
}
