package mpj2prv.internal.runtime.cluster;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.channels.SocketChannel;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.os.Machine;
import mpj2prv.internal.runtime.ranks.Link;
import mpj2prv.internal.runtime.ranks.Niodev;

/**
 * Connects this rank to every other, with one socket for each direction, as MPJ's socket device wants them. The device
 * would take whoever connects first, so it is given only sockets on which both ends have proven the job's token.
 */
final class PeerSockets {
    // The caller's first byte after the proofs.
    private static final int CALLER_READS = 0;
    private static final int CALLER_WRITES = 1;

    private final RankInJob place;
    private final GuardedPort port;
    private final Timeouts timeouts;
    private final List<SocketChannel> reading = new CopyOnWriteArrayList<>();
    private final List<SocketChannel> writing = new CopyOnWriteArrayList<>();

    PeerSockets(RankInJob place, boolean local, Timeouts timeouts) {
        this.place = place;
        this.timeouts = timeouts;
        port = new GuardedPort(local);
    }

    int port() {
        return port.number();
    }

    /**
     * Calls the lower ranks and awaits the higher ones. {@code sharesJvm} tells whether other ranks run in this
     * process.
     */
    Link connect(List<InetSocketAddress> ranks, String token, boolean sharesJvm, JobOutcome verdict) {
        CountDownLatch callers = new CountDownLatch(2 * (place.size() - 1 - place.rank()));
        try (port) {
            port.admit(token, timeouts, verdict, channel -> {
                (channel.socket().getInputStream().read() == CALLER_READS ? writing : reading).add(channel);
                callers.countDown();
            });
            for (int peer = place.rank() - 1; peer >= 0; peer--) {
                reading.add(call(ranks.get(peer), token, CALLER_READS));
                writing.add(call(ranks.get(peer), token, CALLER_WRITES));
            }
            if (!callers.await(timeouts.toJoin(), TimeUnit.SECONDS)) {
                throw new IOException("not all called within " + timeouts.toJoin() + " s");
            }
            return new LateFailingLink(Niodev.start(place.rank(), reading, writing, sharesJvm));
        } catch (IOException | InterruptedException e) {
            LateFailingLink.leaveTheCauseToTheLines();
            throw new Failure(
                    "rank " + place.rank() + " on " + Machine.name() + " could not connect to all other ranks ("
                            + e.getMessage() + "); the TCP ports " + GuardedPort.FIRST + "-" + GuardedPort.LAST
                            + " must be open between the nodes");
        } catch (Failure failure) {
            LateFailingLink.leaveTheCauseToTheLines();
            throw failure;
        }
    }

    private SocketChannel call(InetSocketAddress peer, String token, int direction) throws IOException {
        SocketChannel channel = TokenProof.call(peer, token, timeouts.toJoin());
        channel.socket().getOutputStream().write(direction);
        return channel;
    }
}
