package mpj2prv.internal.runtime.cluster;

import java.io.Closeable;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.concurrent.ThreadLocalRandom;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.os.Machine;

/** A listening port that passes on only those callers who prove that they know the job's token. */
final class GuardedPort implements AutoCloseable {
    // Sites open this range in their firewalls for MPJ.
    static final int FIRST = 25_000;
    static final int LAST = 40_000;

    /** All ranks may call at once, and an attempt that the kernel drops costs a second. */
    private static final int BACKLOG = 4_096;

    private static final int BIND_ATTEMPTS = 1_000;

    /** Takes over a connection from a rank of the job. */
    interface Taker {
        void take(SocketChannel channel) throws IOException;
    }

    private final ServerSocketChannel server;

    /** With {@code local}, it listens on the loopback interface only. */
    GuardedPort(boolean local) {
        try {
            server = bind(local ? InetAddress.getLoopbackAddress() : null);
        } catch (IOException e) {
            throw new Failure(Machine.name() + " cannot listen for the other ranks: " + Failure.reason(e));
        }
    }

    private static ServerSocketChannel bind(InetAddress address) throws IOException {
        for (int attempt = 1; ; attempt++) {
            ServerSocketChannel channel = ServerSocketChannel.open();
            try {
                int port = ThreadLocalRandom.current().nextInt(FIRST, LAST + 1);
                return channel.bind(new InetSocketAddress(address, port), BACKLOG);
            } catch (BindException taken) {
                channel.close();
                if (attempt == BIND_ATTEMPTS) {
                    throw taken;
                }
            }
        }
    }

    int number() {
        return server.socket().getLocalPort();
    }

    /** Admits callers until it is closed. Each gets a thread, so a stranger who says nothing keeps no rank waiting. */
    void admit(String token, Timeouts timeouts, JobOutcome verdict, Taker taker) {
        verdict.start("port", () -> {
            try {
                while (true) {
                    SocketChannel caller = server.accept();
                    verdict.start("caller", () -> check(caller, token, timeouts, taker));
                }
            } catch (IOException e) {
                if (server.isOpen()) {
                    throw new Failure(Machine.name() + " cannot admit the other ranks: " + Failure.reason(e));
                }
            }
        });
    }

    private static void check(SocketChannel caller, String token, Timeouts timeouts, Taker taker) {
        try {
            TokenProof.answer(caller.socket(), token, timeouts.toJoin());
            taker.take(caller);
        } catch (IOException strangerOrRankThatTriesAgain) {
            closeQuietly(caller);
        }
    }

    @Override
    public void close() {
        closeQuietly(server);
    }

    private static void closeQuietly(Closeable channel) {
        try {
            channel.close();
        } catch (IOException e) {
            // Nothing more is wanted from it.
        }
    }
}
