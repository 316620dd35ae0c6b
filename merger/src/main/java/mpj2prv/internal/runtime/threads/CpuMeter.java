package mpj2prv.internal.runtime.threads;

import java.io.Serializable;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.lang3.ThreadUtils;

/**
 * Measures one rank's work, and how much of it must run in sequence, from its threads' processor time. Neither depends on the cores at hand, so
 * a small machine can tell what a large one would gain. The compiler's threads do not count. Java takes tens of milliseconds to load the
 * means, so the meter reads 0 until it is started.
 *
 * <p>Each thread has a <em>serial clock</em>, which shows when the thread would reach its present point if there were no end of cores. It
 * advances with the thread's processor time. {@link Workers} starts every job of a batch at the time when the batch was made, and
 * lets the thread that waits for the batch go on at the end of its longest job.
 */
public final class CpuMeter {
    /** All in nanoseconds since the start. {@code serial} is the serial clock of the thread that asked, and {@code writing} the processor time in writes to files. */
    public record Reading(long work, long serial, long inTurns, long writing, long paused) implements Serializable {
        public static final Reading ZERO = new Reading(0, 0, 0, 0, 0);

        public Reading since(Reading earlier) {
            return new Reading(
                    Math.max(0, work - earlier.work),
                    Math.max(0, serial - earlier.serial),
                    inTurns - earlier.inTurns,
                    writing - earlier.writing,
                    paused - earlier.paused);
        }

        /** How long this takes on any number of cores, at least. Turns overlap with the jobs of other threads, but the collector stops them all. */
        public long leastTime() {
            return Math.max(serial, inTurns) + paused;
        }
    }

    /** Locks and files are used far from any rank's context. A rank's threads all descend from the one that made its meter. */
    private static final ThreadLocal<CpuMeter> OF_RANK = new InheritableThreadLocal<>();

    private static final CpuMeter NEVER_STARTED = new CpuMeter();

    /** How far the thread's serial clock is ahead of its processor time. */
    private static final ThreadLocal<long[]> LEAD = ThreadLocal.withInitial(() -> new long[1]);

    private final List<Thread> watched = new CopyOnWriteArrayList<>();
    private final AtomicLong added = new AtomicLong();
    private final AtomicLong inTurns = new AtomicLong();
    private final AtomicLong writing = new AtomicLong();
    private volatile ThreadMXBean clocks;

    /** That of the calling thread's rank. */
    public static CpuMeter current() {
        return Objects.requireNonNullElse(OF_RANK.get(), NEVER_STARTED);
    }

    /** On the rank's main thread, before it starts others. */
    public void start() {
        clocks = ManagementFactory.getThreadMXBean();
        OF_RANK.set(this);
        // Java's own start was the work of another thread.
        long before = ThreadUtils.findThreadsByName("main").stream()
                .filter(thread -> !thread.equals(Thread.currentThread()))
                .mapToLong(thread -> clocks.getThreadCpuTime(thread.getId()))
                .sum();
        leaveOut(-before);
    }

    /** For a thread that lives as long as the meter is read. */
    void watch(Thread thread) {
        watched.add(thread);
    }

    public long ofThisThread() {
        return clocks == null ? 0 : clocks.getCurrentThreadCpuTime();
    }

    /** For the work of a thread that is not watched. */
    public void add(long nanoseconds) {
        added.addAndGet(nanoseconds);
    }

    /** For time of the calling thread that was no work. */
    public void leaveOut(long nanoseconds) {
        add(-nanoseconds);
        LEAD.get()[0] -= nanoseconds;
    }

    long serialClock() {
        return clocks == null ? 0 : ofThisThread() + LEAD.get()[0];
    }

    void setSerialClock(long time) {
        if (clocks != null) {
            LEAD.get()[0] = time - ofThisThread();
        }
    }

    /** Runs the action with the lock held. Locks that are held for microseconds need not be taken here. */
    public static void inTurn(Object lock, Runnable action) {
        CpuMeter meter = current();
        synchronized (lock) {
            long before = meter.ofThisThread();
            action.run();
            meter.inTurns.addAndGet(meter.ofThisThread() - before);
        }
    }

    /** The calling thread has written to a file since {@link #ofThisThread} gave that time. */
    public void wroteSince(long before) {
        writing.addAndGet(ofThisThread() - before);
    }

    public Reading read() {
        if (clocks == null) {
            return Reading.ZERO;
        }
        long work = added.get()
                + watched.stream()
                        .mapToLong(thread -> clocks.getThreadCpuTime(thread.getId()))
                        .sum();
        long paused = ManagementFactory.getGarbageCollectorMXBeans().stream()
                .mapToLong(GarbageCollectorMXBean::getCollectionTime)
                .sum();
        return new Reading(work, serialClock(), inTurns.get(), writing.get(), TimeUnit.MILLISECONDS.toNanos(paused));
    }
}
