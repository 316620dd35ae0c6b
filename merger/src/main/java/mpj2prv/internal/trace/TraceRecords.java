package mpj2prv.internal.trace;

import java.util.List;
import java.util.function.Supplier;

/**
 * A trace's records, spread over the ranks by task. Nearly all code reads a stored {@code Trace}. Only {@code check}
 * and {@code diff} take this instead, because they name lines, and so must also read a file as it stands.
 */
public interface TraceRecords {
    Definitions definitions();

    /** Hands this rank's tasks to folds, which run side by side, and returns those. All ranks call this together. */
    <F extends Fold> List<F> dealByTask(Needs needs, Supplier<F> folds);

    /** Gives its room in the store back. */
    void release();
}
