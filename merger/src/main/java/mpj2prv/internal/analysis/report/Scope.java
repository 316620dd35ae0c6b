package mpj2prv.internal.analysis.report;

import java.util.stream.IntStream;
import mpj2prv.internal.runtime.base.NumberRanges;
import mpj2prv.internal.trace.Header;

/** The times and tasks that a report covers. */
public final class Scope {
    final Header header;
    final long from;
    /** May lie beyond the trace. */
    final long to;

    private final boolean[] tasks;
    private final boolean whole;

    public Scope(Header header, long from, long to, NumberRanges chosenTasks) {
        this.header = header;
        this.from = from;
        this.to = to;
        tasks = chosenTasks.chooseTasks(header.tasks());
        whole = chosenTasks.isEmpty();
    }

    boolean hasThread(int thread) {
        return whole || tasks[header.taskOf(thread)];
    }

    boolean hasTime(long time) {
        return time >= from && time < to;
    }

    long overlap(long begin, long end) {
        return Math.max(0, Math.min(end, to) - Math.max(begin, from));
    }

    int[] tasks() {
        return IntStream.range(0, tasks.length).filter(task -> tasks[task]).toArray();
    }

    int[] threads() {
        return IntStream.range(0, header.threads()).filter(this::hasThread).toArray();
    }
}
