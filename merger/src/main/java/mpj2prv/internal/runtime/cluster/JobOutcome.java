package mpj2prv.internal.runtime.cluster;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.threads.Workers;

/** How this process's part of a job ends. Threads, peers and signals race to say so, and the first cause stands. */
final class JobOutcome {
    private final CompletableFuture<Optional<Failure>> decision = new CompletableFuture<>();

    void succeed() {
        decision.complete(Optional.empty());
    }

    void fail(Failure failure) {
        decision.complete(Optional.of(failure));
    }

    /** Runs {@code work} on a thread of its own, which may block forever without holding up the ending. */
    void start(String name, Runnable work) {
        Workers.daemon(name, () -> {
                    try {
                        work.run();
                    } catch (RuntimeException | Error thrown) {
                        fail(Failure.of(thrown));
                    }
                })
                .start();
    }

    Optional<Failure> await() {
        return decision.join();
    }
}
