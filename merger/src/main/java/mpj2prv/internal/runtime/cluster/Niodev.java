package mpj2prv.internal.runtime.cluster;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import mpj2prv.internal.runtime.base.Failure;
import mpj2prv.internal.runtime.base.Machine;
import mpj2prv.internal.runtime.options.Resources;
import mpj2prv.internal.runtime.ranks.Link;
import mpj2prv.internal.runtime.ranks.MpjLink;

/**
 * Starts MPJ's socket device without its daemons. The device tells a server its two ports and expects everyone's in
 * return. Here each rank is its own server, on loopback, and the control lines carry the ports.
 */
final class Niodev {
    /** With every message eager, the device cannot deadlock. The frames of {@code Ranks} bound what piles up. */
    static final String ALL_EAGER = ";#Protocol Switch Limit;" + Integer.MAX_VALUE;

    private Niodev() {}

    /** {@code exchange} takes this rank's entry without its address, and returns the entries of all. */
    static Link start(RankInJob place, Timeouts timeouts, JobOutcome verdict, UnaryOperator<String> exchange) {
        InetAddress loopback = InetAddress.getLoopbackAddress();
        CountDownLatch connected = new CountDownLatch(1);
        try (ServerSocket server = new ServerSocket(0, 1, loopback)) {
            verdict.start("ports", () -> {
                serve(server, exchange);
                awaitConnection(connected, place, timeouts);
            });
            String settings = "#Number of Processes;" + place.size() + ALL_EAGER + ";#Server Name;"
                    + loopback.getHostAddress() + ";#Server Port;" + server.getLocalPort();
            Link link = open(String.valueOf(place.rank()), settings, Resources.NIODEV);
            connected.countDown();
            return link;
        } catch (IOException e) {
            throw didNotStart(e);
        }
    }

    static Link open(String... deviceArguments) {
        try {
            return new LateFailingLink(new MpjLink(deviceArguments));
        } catch (RuntimeException e) {
            LateFailingLink.leaveTheCauseToTheLines();
            throw didNotStart(e);
        }
    }

    private static void serve(ServerSocket server, UnaryOperator<String> exchange) {
        try (Socket device = server.accept()) {
            DataInputStream in = new DataInputStream(device.getInputStream());
            in.readUTF();
            int writePort = in.readInt();
            int readPort = in.readInt();
            String entry = "@" + readPort + "@" + writePort + "@" + in.readInt() + "@0";
            new DataOutputStream(device.getOutputStream()).writeUTF("#Peer Information;" + exchange.apply(entry));
        } catch (IOException e) {
            if (!server.isClosed()) {
                throw didNotStart(e);
            }
        }
    }

    /** The device would retry a peer that it cannot reach for ever. */
    private static void awaitConnection(CountDownLatch connected, RankInJob place, Timeouts timeouts) {
        try {
            if (!connected.await(timeouts.toJoin(), TimeUnit.SECONDS)) {
                throw new Failure("rank " + place.rank() + " on " + Machine.name()
                        + " could not connect to all other ranks within " + timeouts.toJoin()
                        + " s; MPJ needs the TCP ports 25000-40000 open between the nodes");
            }
        } catch (InterruptedException e) {
            throw didNotStart(e);
        }
    }

    private static Failure didNotStart(Exception cause) {
        return new Failure("MPJ Express did not start on " + Machine.name() + ": " + cause
                + "; check that this host's name resolves");
    }
}
