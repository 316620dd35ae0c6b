package mpj2prv.internal.runtime.ranks;

import java.io.Closeable;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.reflect.Field;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.os.Machine;
import mpj2prv.internal.runtime.threads.Workers;

/**
 * Starts MPJ's socket device on connections that are made already.
 *
 * <p>Left alone, the device opens two ports, tells them to a server, gets all ranks' ports in return, and then takes
 * whoever connects. It has no setting against that. So the server is a thread of this process: while the device waits
 * for the answer, and has accepted no one yet, that thread closes both ports and puts our sockets into the device's own
 * lists. The answer then names no peer to connect to. This rests on the private fields of MPJ Express 0.44.
 */
public final class Niodev {
    /** With every message eager, the device cannot deadlock. The frames of {@code CheckedLink} bound what piles up. */
    private static final String ALL_EAGER = ";#Protocol Switch Limit;" + Integer.MAX_VALUE;

    private Niodev() {}

    /** There is one socket in each list for every other rank, in any order. */
    public static Link start(int rank, List<SocketChannel> reading, List<SocketChannel> writing, boolean sharesJvm) {
        ClassLoader usual = Niodev.class.getClassLoader();
        // MPJ keeps its rank in statics.
        ClassLoader loader = sharesJvm
                ? new IsolatingLoader(
                        usual,
                        name -> name.matches("(mpi|mpjdev|mpjbuf|xdev)\\..*") || name.equals(MpjLink.class.getName()))
                : usual;
        InetAddress loopback = InetAddress.getLoopbackAddress();
        AtomicReference<Exception> fault = new AtomicReference<>();
        try (ServerSocket server = new ServerSocket(0, 1, loopback)) {
            Workers.daemon("niodev", () -> {
                        try (Socket device = server.accept()) {
                            try {
                                handOver(loader, reading, writing);
                                // The device passes over entries of its own rank.
                                new DataOutputStream(device.getOutputStream())
                                        .writeUTF("#Peer Information;-@0@0@" + rank);
                                device.getInputStream().readAllBytes();
                            } catch (ReflectiveOperationException e) {
                                fault.set(e);
                            }
                        } catch (IOException e) {
                            fault.set(e);
                        }
                    })
                    .start();
            String settings = "#Number of Processes;" + (reading.size() + 1) + ALL_EAGER + ";#Server Name;"
                    + loopback.getHostAddress() + ";#Server Port;" + server.getLocalPort();
            return (Link) IsolatingLoader.create(
                    loader, MpjLink.class.getName(), new String[] {String.valueOf(rank), settings, "niodev"});
        } catch (IOException | Failure e) {
            throw new Failure(Machine.name() + ": "
                    + Objects.requireNonNullElse(fault.get(), e).getMessage()
                    + "; check that this host's name resolves, and that MPJ Express is version 0.44");
        }
    }

    private static void handOver(ClassLoader loader, List<SocketChannel> reading, List<SocketChannel> writing)
            throws IOException, ReflectiveOperationException {
        Object device =
                loader.loadClass("mpjdev.javampjdev.MPJDev").getField("dev").get(null);
        Selector selector = field(device, "selector");
        Niodev.<Closeable>field(device, "readableServerChannel").close();
        Niodev.<Closeable>field(device, "writableServerChannel").close();
        // A registered port stays open until its selector next looks.
        selector.selectNow();
        for (SocketChannel channel : reading) {
            channel.configureBlocking(false).register(selector, SelectionKey.OP_READ);
        }
        Niodev.<List<SocketChannel>>field(device, "readableChannels").addAll(reading);
        Niodev.<List<SocketChannel>>field(device, "writableChannels").addAll(writing);
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // The device's classes may be another loader's.
    private static <T> T field(Object device, String name) throws ReflectiveOperationException {
        Field field = device.getClass().getDeclaredField(name);
        field.setAccessible(true);
        return (T) field.get(device);
    }
}
