package mpj2prv.internal.runtime.ranks;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import mpj2prv.internal.runtime.diagnostics.Failure;

/**
 * Runs ranks as threads of this JVM on MPJ's multicore device. Unlike mpjrun, it isolates only MPJ's own classes, so
 * the merger is compiled once for all ranks, and it sees a rank fail.
 */
public final class Multicore {
    /** The device passes these between ranks, so they must be one class for all. */
    private static final List<String> SHARED_WITH_DEVICE = List.of(
            "mpi.MPIException",
            "mpjdev.CompletionHandler",
            "mpjdev.Constants",
            "mpjdev.MPJDevException",
            "mpjdev.Request",
            "mpjdev.Request$WaitanyQue",
            "mpjdev.Status");

    private Multicore() {}

    /** Returns when all ranks have finished, or throws as soon as one has failed. */
    public static void run(int size, Consumer<Link> program) {
        ClassLoader device = new IsolatingLoader(
                Multicore.class.getClassLoader(),
                name -> name.startsWith("xdev.") || name.startsWith("mpjbuf.") || SHARED_WITH_DEVICE.contains(name));
        CompletableFuture<Failure> outcome = new CompletableFuture<>();
        AtomicInteger running = new AtomicInteger(size);
        for (int rank = 0; rank < size; rank++) {
            String[] arguments = {String.valueOf(rank), String.valueOf(size), "smpdev"};
            ClassLoader loader = new IsolatingLoader(device, Multicore::belongsToRank);
            ThreadGroup group =
                    (ThreadGroup) IsolatingLoader.create(device, "xdev.smpdev.SMPDevProcess", "MPI-" + rank);
            Runnable work = () -> {
                try {
                    Link link = (Link) IsolatingLoader.create(loader, MpjLink.class.getName(), arguments);
                    program.accept(link);
                    link.close();
                    if (running.decrementAndGet() == 0) {
                        outcome.complete(null);
                    }
                } catch (RuntimeException | Error thrown) {
                    outcome.complete(Failure.of(thrown));
                }
            };
            Thread thread = new Thread(group, work, String.valueOf(rank));
            thread.setContextClassLoader(loader);
            thread.setDaemon(true);
            thread.start();
        }
        Failure failure = outcome.join();
        if (failure != null) {
            throw failure;
        }
    }

    private static boolean belongsToRank(String name) {
        return name.equals(MpjLink.class.getName())
                || ((name.startsWith("mpi.") || name.startsWith("mpjdev.")) && !SHARED_WITH_DEVICE.contains(name));
    }
}
