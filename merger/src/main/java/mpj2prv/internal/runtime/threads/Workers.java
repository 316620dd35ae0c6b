package mpj2prv.internal.runtime.threads;

import java.util.concurrent.BlockingDeque;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAccumulator;
import java.util.function.IntConsumer;
import mpj2prv.internal.runtime.diagnostics.Failure;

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

        // On the serial clock.
        private final long begin = cpu.serialClock();
        private final LongAccumulator end = new LongAccumulator(Math::max, 0);

        private Batch(int jobs, Job job) {
            this.jobs = jobs;
            this.job = job;
        }

        private void runNext(int worker) {
            long interrupted = cpu.serialClock();
            cpu.setSerialClock(begin);
            try {
                if (failure.get() == null) {
                    job.run(worker, next.getAndIncrement());
                }
            } catch (RuntimeException | Error thrown) {
                failure.compareAndSet(null, Failure.of(thrown));
            } finally {
                end.accumulate(cpu.serialClock());
                cpu.setSerialClock(interrupted);
                finished.release();
            }
        }

        /** Drops the jobs that have not started, and waits for the others. It ignores their failures. */
        public void abandon() {
            while (queue.removeLastOccurrence(this)) {
                finished.release();
            }
            finished.acquireUninterruptibly(jobs);
        }

        /** Works until all of the batch is done, on other batches too rather than idle. Rethrows a failure. */
        public void finish() {
            long since = cpu.serialClock();
            try {
                // A job that is running may yet share its work out, so the queue is worth a look now and then.
                boolean worked = true;
                while (!finished.tryAcquire(jobs, worked ? 0 : 1, TimeUnit.MILLISECONDS)) {
                    worked = runOne();
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                finished.acquireUninterruptibly(jobs);
            }
            goOn(since);
        }

        /** For the thread that has waited for the batch since that time of its serial clock. */
        private void goOn(long since) {
            cpu.setSerialClock(Math.max(since, end.get()));
            if (failure.get() != null) {
                throw failure.get();
            }
        }
    }

    /** Holds a batch once for each of its jobs that has not started. */
    private final BlockingDeque<Batch> queue = new LinkedBlockingDeque<>();

    private final CpuMeter cpu = new CpuMeter();
    private final Batch dismissal = new Batch(0, (worker, index) -> {});
    private final int count;
    private int helpers;

    public Workers(int count) {
        this.count = count;
        cpu.watch(Thread.currentThread());
    }

    public CpuMeter cpu() {
        return cpu;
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

    /** For jobs that take much memory: at most {@code affordable} run at once, and at least one. */
    public void forEachWithin(long affordable, int jobs, Job job) {
        if (affordable >= count) {
            forEach(jobs, job);
            return;
        }
        AtomicInteger next = new AtomicInteger();
        forEach(Budget.clamp(affordable, 1, count), (worker, unused) -> {
            for (int index; (index = next.getAndIncrement()) < jobs; ) {
                job.run(worker, index);
            }
        });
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

    /** From within a job: runs these parts of it, with the help of threads that have nothing else to do. */
    public void shareOut(int parts, IntConsumer part) {
        Batch batch = inBackground(parts, (worker, index) -> part.accept(index));
        long since = cpu.serialClock();
        while (queue.removeLastOccurrence(batch)) {
            batch.runNext(0);
        }
        batch.finished.acquireUninterruptibly(parts);
        batch.goOn(since);
    }

    private synchronized void hire(int wanted) {
        while (helpers < Math.min(wanted, count - 1)) {
            int worker = ++helpers;
            Thread thread = daemon("worker", () -> help(worker));
            thread.start();
            cpu.watch(thread);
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
    public synchronized void close() {
        for (; helpers > 0; helpers--) {
            queue.addFirst(dismissal);
        }
    }
}
