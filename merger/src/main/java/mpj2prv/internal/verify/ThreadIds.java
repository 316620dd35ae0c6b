package mpj2prv.internal.verify;

import java.util.stream.IntStream;
import mpj2prv.internal.trace.Header;

/** Gives the threads of two traces common ids, even if the headers differ: those of A, then those that only B has. */
final class ThreadIds {
    private final Header a;
    private final Header b;
    private final int[] applicationOfTask;

    ThreadIds(Header a, Header b) {
        this.a = a;
        this.b = b;
        applicationOfTask = IntStream.range(0, a.tasks()).map(a::applicationOf).toArray();
    }

    int[] ofA() {
        return IntStream.range(0, a.threads()).toArray();
    }

    int[] ofB() {
        return IntStream.range(0, b.threads()).map(this::idOfB).toArray();
    }

    private int idOfB(int thread) {
        int task = b.taskOf(thread);
        int application = b.applicationOf(task);
        int inA =
                a.thread(application + 1L, task - b.firstTaskOf(application) + 1L, thread - b.firstThreadOf(task) + 1L);
        return inA >= 0 ? inA : a.threads() + thread;
    }

    String name(long id) {
        return id < a.threads() ? a.threadName((int) id) : b.threadName((int) id - a.threads());
    }

    /** Counted from 1. */
    int application(long id) {
        return id < a.threads()
                ? applicationOfTask[a.taskOf((int) id)] + 1
                : b.applicationOf(b.taskOf((int) id - a.threads())) + 1;
    }
}
