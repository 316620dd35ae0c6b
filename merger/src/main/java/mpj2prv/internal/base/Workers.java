package mpj2prv.internal.base;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;

/** A rank's threads. The calling thread is worker 0, so a pool of one starts no thread. */
public final class Workers implements AutoCloseable {
    /** One piece of work. {@code worker} indexes whatever the stage keeps per thread. */
    public interface Job {
        void run(int worker, int index);
    }

    private final int count;
    private final ExecutorService helpers;

    public Workers(int count) {
        this.count = count;
        helpers = Executors.newCachedThreadPool(work -> daemon("worker", work));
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

    /** Runs the jobs, started in index order, and waits. After a failure no new job starts, and it is rethrown. */
    public void forEach(int jobs, Job job) {
        AtomicInteger next = new AtomicInteger();
        AtomicReference<Failure> failure = new AtomicReference<>();
        int busy = Math.max(1, Math.min(count, jobs));
        Semaphore finished = new Semaphore(0);
        for (int worker = busy - 1; worker >= 0; worker--) {
            int self = worker;
            Runnable drain = () -> {
                try {
                    for (int index; failure.get() == null && (index = next.getAndIncrement()) < jobs; ) {
                        job.run(self, index);
                    }
                } catch (RuntimeException | Error thrown) {
                    failure.compareAndSet(null, Failure.of(thrown));
                } finally {
                    finished.release();
                }
            };
            if (worker == 0) {
                drain.run();
            } else {
                helpers.execute(drain);
            }
        }
        finished.acquireUninterruptibly(busy);
        if (failure.get() != null) {
            throw failure.get();
        }
    }

    @Override
    public void close() {
        helpers.shutdown();
    }
}
