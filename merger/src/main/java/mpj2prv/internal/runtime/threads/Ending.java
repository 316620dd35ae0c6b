package mpj2prv.internal.runtime.threads;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import mpj2prv.internal.runtime.diagnostics.Failure;

/**
 * Decides once how a job ends: committed, or aborted with everything undone. A failure on any thread, a lost rank
 * and a signal all race through here with the publishing of the result.
 */
public final class Ending {
    private final Deque<Runnable> undoings = new ArrayDeque<>();
    private boolean aborted;
    private boolean committed;
    private volatile Consumer<Failure> service;
    private final CompletableFuture<Void> stopped = new CompletableFuture<>();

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

    /** After a commit: the job goes on to a second result, which may still fail. */
    public synchronized void beginNext() {
        undoings.clear();
        committed = false;
    }

    /** Commits a job that serves until it is stopped, and then ends well wherever its ranks are. A failure before that
     * is only told to {@code listener}.
     */
    public void commitToService(Consumer<Failure> listener) {
        commit(() -> service = listener);
    }

    /**
     * Tells the service of a failure, and waits until it is stopped. Returns false at once if the job is no service.
     */
    public boolean serveOn(Failure failure) {
        if (service == null) {
            return false;
        }
        service.accept(failure);
        stopped.join();
        return true;
    }

    /** The user wants the job to end. */
    public void stop() {
        stopped.complete(null);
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

    private void refuseIfAborted() {
        if (aborted) {
            throw new Failure("the job has been stopped");
        }
    }
}
