package mpj2prv.internal.runtime.threads;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/**
 * What each worker keeps from job to job. Each makes its own at first use: objects that one thread made in a row share
 * cache lines, which the cores would take from each other at every record.
 */
public final class PerWorker<T> {
    private final Workers workers;
    private final List<T> byWorker;
    private final List<T> made = new ArrayList<>();
    private final Supplier<T> maker;

    /** {@code maker} is called by one thread at a time. */
    public PerWorker(Workers workers, Supplier<T> maker) {
        byWorker = new ArrayList<>(Collections.nCopies(workers.count(), null));
        this.workers = workers;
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

    /** Adds them all into one, in pairs and on all workers, which uses the others up. Empty if no worker had a job. */
    public Optional<T> sum(BiConsumer<T, T> addSecondToFirst) {
        for (int count = made.size(); count > 1; count = (count + 1) / 2) {
            int kept = (count + 1) / 2;
            workers.forEach(
                    count - kept, (worker, index) -> addSecondToFirst.accept(made.get(index), made.get(kept + index)));
        }
        return made.stream().findFirst();
    }
}
