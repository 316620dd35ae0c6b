package mpj2prv.internal.runtime.threads;

import java.util.concurrent.TimeUnit;

/**
 * While it is open, SIGTERM, SIGINT and SIGHUP run an action instead of ending the process at once. The main thread
 * can then tidy up, speak and choose the status as for any other ending.
 */
public final class Termination implements AutoCloseable {
    private static final int GRACE_SECONDS = 30;

    private final Thread hook;

    public Termination(Runnable action) {
        hook = new Thread(() -> {
            action.run();
            Workers.pause(TimeUnit.SECONDS.toMillis(GRACE_SECONDS));
        });
        Runtime.getRuntime().addShutdownHook(hook);
    }

    @Override
    public void close() {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException e) {
            // The signal has come, and the hook is waiting for this thread.
        }
    }
}
