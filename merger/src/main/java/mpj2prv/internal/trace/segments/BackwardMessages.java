package mpj2prv.internal.trace.segments;

import java.util.concurrent.atomic.LongAdder;
import java.util.function.IntUnaryOperator;
import mpj2prv.internal.trace.Records;

/**
 * Counts this rank's MPI messages between two tasks that arrive before they are sent. Whatever stores a trace's messages
 * counts them, so that nothing need read them again to learn whether the clocks disagree. Any worker may add to it.
 */
public final class BackwardMessages {
    private final IntUnaryOperator nodeOfTask;
    private final LongAdder all = new LongAdder();
    private final LongAdder withinNodes = new LongAdder();

    public BackwardMessages(IntUnaryOperator nodeOfTask) {
        this.nodeOfTask = nodeOfTask;
    }

    /** For a message that arrives before it is sent. {@code flags} are those of {@link Cells}. */
    public void add(long flags, int sendingTask, int receivingTask) {
        if (Records.isMpiBetweenTasks(flags, sendingTask, receivingTask)) {
            all.increment();
            withinNodes.add(nodeOfTask.applyAsInt(sendingTask) == nodeOfTask.applyAsInt(receivingTask) ? 1 : 0);
        }
    }

    public long all() {
        return all.sum();
    }

    public long withinNodes() {
        return withinNodes.sum();
    }
}
