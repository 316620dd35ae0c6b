package mpj2prv.internal.analysis.activity;

import java.util.stream.IntStream;
import mpj2prv.internal.trace.Header;

/** The times and tasks that a report covers. */
public final class Scope {
    public final Header header;
    public final long from;

    /** The end of the time, which may lie beyond the trace's end. */
    public final long to;

    private final boolean[] tasks;

    /** {@code tasks} is true for each task that the report covers. */
    public Scope(Header header, long from, long to, boolean[] tasks) {
        this.header = header;
        this.from = from;
        this.to = to;
        this.tasks = tasks;
    }

    /** A copy with the same tasks and another span of time. */
    public Scope during(long begin, long end) {
        return new Scope(header, begin, end, tasks);
    }

    /** The part of this time that lies within the other's, or all of it if the other has none. */
    public Scope within(Scope other) {
        return other.to > other.from ? during(Math.max(from, other.from), Math.min(to, other.to)) : this;
    }

    public boolean holds(long begin, long end) {
        return begin >= from && end <= to;
    }

    public boolean hasTask(int task) {
        return tasks[task];
    }

    public boolean hasThread(int thread) {
        return tasks[header.taskOf(thread)];
    }

    public boolean hasTime(long time) {
        return time >= from && time < to;
    }

    public long overlap(long begin, long end) {
        return Math.max(0, Math.min(end, to) - Math.max(begin, from));
    }

    public int[] tasks() {
        return IntStream.range(0, tasks.length).filter(task -> tasks[task]).toArray();
    }

    public int[] threads() {
        return IntStream.range(0, header.threads()).filter(this::hasThread).toArray();
    }
}
