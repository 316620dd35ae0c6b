package mpj2prv.internal.trace;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** A trace whose records are spread over the ranks, whether it comes from merging a run or from parsing a file. */
public interface MergedTrace {
    Definitions definitions();

    /** Which rank is dealt which tasks. */
    TaskShare share();

    /**
     * Hands this rank's tasks to folds, and returns those. All ranks call this together.
     *
     * <p>One fold gets all of a task: its states and events in the order of the trace, and in any order the messages
     * that leave it or arrive at it. So a message between the tasks of two folds is seen by both. Folds run side by
     * side, but no fold on two threads at once.
     */
    <F extends Consumer<Records>> List<F> dealByTask(Needs needs, Supplier<F> folds);

    /** Whether a fold gets one task after another, so that it can put the last one's buffers away. */
    boolean comesTaskByTask();

    /** How much of the source this rank has read. */
    long readBytes();

    /** About how long its records are as the text of a Paraver trace. All ranks call this together. */
    long textBytes();

    /** Gives its room in the store back. */
    void release();
}
