package mpj2prv.internal.runtime.base;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;

/**
 * Decides once how a job ends: committed, or aborted with everything undone. A failure on any thread, a lost rank
 * and a signal all race through here with the publishing of the result.
 */
public final class Ending {
    private final Deque<Runnable> undoings = new ArrayDeque<>();
    private boolean aborted;
    private boolean committed;
    private volatile Consumer<Failure> service;

    /** Runs {@code step}, so that an abort comes either before it or after it, and then runs {@code undo}. */
    public synchronized void begin(Runnable step, Runnable undo) {
        refuseIfAborted();
        undoings.push(undo);
        step.run();
    }

    public synchronized void commit(Runnable publish) {
        refuseIfAborted();
        publish.run();
        committed = true;
    }

    /**
     * Commits a job that goes on serving until it is stopped. The first failure or signal from now on is handed to
     * {@code keeper}, and when that returns the job ends well, wherever its ranks are.
     */
    public void commitToService(Consumer<Failure> keeper) {
        commit(() -> service = keeper);
    }

    /** Returns false at once if the job is no service. */
    public boolean handToService(Failure failure) {
        if (service != null) {
            service.accept(failure);
        }
        return service != null;
    }

    /** Returns whether this call decided the matter, and so is the one to report. */
    public synchronized boolean abort() {
        if (aborted || committed) {
            return false;
        }
        aborted = true;
        undoings.forEach(Runnable::run);
        return true;
    }

    public synchronized boolean isCommitted() {
        return committed;
    }

    private void refuseIfAborted() {
        if (aborted) {
            throw new Failure("the job has been stopped");
        }
    }
}
