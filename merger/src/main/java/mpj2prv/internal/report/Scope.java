package mpj2prv.internal.report;

import java.util.stream.IntStream;
import mpj2prv.internal.options.CutOptions;
import mpj2prv.internal.paraver.Header;

/** The times and tasks that a report covers. */
final class Scope {
    final Header header;
    final long from;
    /** May lie beyond the trace. */
    final long to;

    private final boolean[] tasks;

    Scope(Header header, CutOptions part) {
        this.header = header;
        from = part.from;
        to = part.to;
        tasks = part.tasks.chooseTasks(header.tasks());
    }

    boolean hasThread(int thread) {
        return tasks[header.taskOf(thread)];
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
