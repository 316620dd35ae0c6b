package mpj2prv.internal.merge.translate;

import java.lang.invoke.VarHandle;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/** Something that a model keeps per task, made when the task first needs it. */
public final class TaskLocal<T> {
    /** Implement this to be told when the task's last record has been translated. */
    public interface Finishing {
        void finish();
    }

    /** Implement this if a record may complete what an earlier one began. */
    public interface Awaiting {
        /** Whether something that began before that time is still open. */
        boolean awaitsSince(long time);
    }

    static final int LIMIT = 16;

    private static final AtomicInteger COUNT = new AtomicInteger();

    private final int index = Objects.checkIndex(COUNT.getAndIncrement(), LIMIT);
    private final Function<TracedTask, T> factory;

    public TaskLocal(Function<TracedTask, T> factory) {
        this.factory = factory;
    }

    @SuppressWarnings("unchecked") // only this object fills its place
    public T of(TracedThread thread) {
        Object local = thread.task().locals[index];
        return (T) (local == null ? create(thread.task()) : local);
    }

    private Object create(TracedTask task) {
        synchronized (task) {
            if (task.locals[index] == null) {
                Object made = factory.apply(task);
                // Other lanes read the place without the lock, and must find the object whole.
                VarHandle.releaseFence();
                task.locals[index] = made;
            }
            return task.locals[index];
        }
    }
}
