package mpj2prv.internal.runtime.threads;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The processor time of one rank's threads, even where ranks share a JVM. The compiler's and the collector's threads do
 * not count. Java takes tens of milliseconds to load the means, so the meter reads 0 until it is started.
 */
public final class CpuMeter {
    private final List<Thread> watched = new CopyOnWriteArrayList<>();
    private final AtomicLong added = new AtomicLong();
    private volatile ThreadMXBean clocks;

    public void start() {
        clocks = ManagementFactory.getThreadMXBean();
    }

    /** For a thread that lives as long as the meter is read. */
    void watch(Thread thread) {
        watched.add(thread);
    }

    public long ofThisThread() {
        return clocks == null ? 0 : clocks.getCurrentThreadCpuTime();
    }

    /** For the work of a thread that is not watched or, if negative, for time that is no work. */
    public void add(long nanoseconds) {
        added.addAndGet(nanoseconds);
    }

    public long nanoseconds() {
        long total = added.get();
        for (int i = 0; clocks != null && i < watched.size(); i++) {
            total += clocks.getThreadCpuTime(watched.get(i).getId());
        }
        return total;
    }
}
