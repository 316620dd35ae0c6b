package mpj2prv.internal.translate;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/** Something that a model keeps per task, made when the task first needs it. */
public final class TaskLocal<T> {
    /** Implement this to be told when the task's last record has been translated. */
    public interface Finishing {
        void finish();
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
        Object[] locals = thread.task().locals;
        if (locals[index] == null) {
            locals[index] = factory.apply(thread.task());
        }
        return (T) locals[index];
    }
}
