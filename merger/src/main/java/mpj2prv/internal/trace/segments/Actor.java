package mpj2prv.internal.trace.segments;

/** Who did something within a task, as one number: the thread, and under {@code -task-view} its virtual thread. */
public final class Actor {
    private static final int THREAD_BITS = 16;

    private Actor() {}

    /** Threads count from 0. Virtual threads count from 1, and 0 stands for none. */
    public static long of(int thread, int virtualThread) {
        return ((long) virtualThread << THREAD_BITS) | thread;
    }

    public static int thread(long actor) {
        return (int) actor & ((1 << THREAD_BITS) - 1);
    }

    public static int virtualThread(long actor) {
        return (int) (actor >>> THREAD_BITS);
    }
}
