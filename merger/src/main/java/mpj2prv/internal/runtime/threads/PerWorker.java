package mpj2prv.internal.runtime.threads;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;

/**
 * What each worker keeps from job to job. Each makes its own at first use: objects that one thread made in a row share
 * cache lines, which the cores would take from each other at every record.
 */
public final class PerWorker<T> {
    private final List<T> byWorker;
    private final List<T> made = new ArrayList<>();
    private final Supplier<T> maker;

    /** {@code maker} is called by one thread at a time. */
    public PerWorker(Workers workers, Supplier<T> maker) {
        byWorker = new ArrayList<>(Collections.nCopies(workers.count(), null));
        this.maker = maker;
    }

    /** Only the worker itself may ask. */
    public T of(int worker) {
        if (byWorker.get(worker) == null) {
            CpuMeter.inTurn(this, () -> {
                byWorker.set(worker, maker.get());
                made.add(byWorker.get(worker));
            });
        }
        return byWorker.get(worker);
    }

    /** Those of the workers that had a job, in no fixed order. For when all jobs are done. */
    public List<T> all() {
        return made;
    }
}
