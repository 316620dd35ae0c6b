package mpj2prv.internal.runtime.base;

import java.util.concurrent.BlockingDeque;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;

/** A rank's threads. The calling thread is worker 0, so a pool of one starts no thread. */
public final class Workers implements AutoCloseable {
    /** One piece of work. {@code worker} indexes whatever the stage keeps per thread. */
    public interface Job {
        void run(int worker, int index);
    }

    /** Jobs that start in index order. After a failure no more of them start. */
    public final class Batch {
        private final int jobs;
        private final Job job;
        private final AtomicInteger next = new AtomicInteger();
        private final AtomicReference<Failure> failure = new AtomicReference<>();
        private final Semaphore finished = new Semaphore(0);

        private Batch(int jobs, Job job) {
            this.jobs = jobs;
            this.job = job;
        }

        private void runNext(int worker) {
            try {
                if (failure.get() == null) {
                    job.run(worker, next.getAndIncrement());
                }
            } catch (RuntimeException | Error thrown) {
                failure.compareAndSet(null, Failure.of(thrown));
            } finally {
                finished.release();
            }
        }

        /** Works until all of the batch is done, on other batches too rather than idle. Rethrows a failure. */
        public void finish() {
            for (boolean worked = true; worked && finished.availablePermits() < jobs; ) {
                worked = runOne();
            }
            finished.acquireUninterruptibly(jobs);
            if (failure.get() != null) {
                throw failure.get();
            }
        }
    }

    /** Holds a batch once for each of its jobs that has not started. */
    private final BlockingDeque<Batch> queue = new LinkedBlockingDeque<>();

    private final Batch dismissal = new Batch(0, (worker, index) -> {});
    private final AtomicBoolean oneIsAway = new AtomicBoolean();
    private final int count;
    private int helpers;

    public Workers(int count) {
        this.count = count;
    }

    public static Thread daemon(String name, Runnable work) {
        Thread thread = new Thread(work, name);
        thread.setDaemon(true);
        return thread;
    }

    public static void pause(long milliseconds) {
        try {
            Thread.sleep(milliseconds);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    public int count() {
        return count;
    }

    /** Runs the jobs, ahead of any that were left to run in the background, and waits. */
    public void forEach(int jobs, Job job) {
        Batch batch = new Batch(jobs, job);
        hire(jobs - 1);
        for (int i = 0; i < jobs; i++) {
            queue.addFirst(batch);
        }
        batch.finish();
    }

    /** Leaves the jobs to threads that have nothing else to do. They may outlast a caller that fails. */
    public Batch inBackground(int jobs, Job job) {
        Batch batch = new Batch(jobs, job);
        hire(jobs);
        for (int i = 0; i < jobs; i++) {
            queue.addLast(batch);
        }
        return batch;
    }

    /** Has the caller run the job that is next in line. Returns whether there was one. */
    public boolean runOne() {
        Batch first = queue.poll();
        if (first != null) {
            first.runNext(0);
        }
        return first != null;
    }

    /**
     * Keeps one thread, never the caller, away from the jobs for a while. It holds none meanwhile, so nothing waits for
     * it. Does nothing while the last one is still away.
     */
    public void standOneDown(long milliseconds) {
        if (count > 1 && oneIsAway.compareAndSet(false, true)) {
            Semaphore gone = new Semaphore(0);
            inBackground(1, (worker, index) -> {
                gone.release();
                pause(milliseconds);
                oneIsAway.set(false);
            });
            gone.acquireUninterruptibly();
        }
    }

    private void hire(int wanted) {
        while (helpers < Math.min(wanted, count - 1)) {
            int worker = ++helpers;
            daemon("worker", () -> help(worker)).start();
        }
    }

    private void help(int worker) {
        try {
            for (Batch first; (first = queue.take()) != dismissal; ) {
                first.runNext(worker);
            }
        } catch (InterruptedException e) {
            // The other threads take over its share.
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void close() {
        for (; helpers > 0; helpers--) {
            queue.addFirst(dismissal);
        }
    }
}
