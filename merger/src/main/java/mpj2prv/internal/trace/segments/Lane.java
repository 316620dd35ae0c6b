package mpj2prv.internal.trace.segments;

/** Some of a large task's threads, whose records form segments of their own: those whose number leaves this remainder. */
public record Lane(TaskThreads task, int number) implements TaskThreads {
    public static final int MOST = 128;

    @Override
    public int index() {
        return task.index();
    }

    @Override
    public int firstRow() {
        return task.firstRow();
    }

    @Override
    public int threadCount() {
        return task.threadCount();
    }
}
