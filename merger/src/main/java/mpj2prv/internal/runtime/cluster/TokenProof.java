package mpj2prv.internal.runtime.cluster;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketAddress;
import java.nio.channels.SocketChannel;
import java.security.MessageDigest;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * How both ends of a new connection show that they know the job's token, without sending it.
 *
 * <p>The caller speaks first, so a stranger who connects is sent nothing at all. Each proof is a hash of the token, the
 * speaker's role and both ends' addresses and ports. It is therefore worthless on any other connection: a stranger who
 * listens at a wrong address of rank 0 cannot pass a rank's proof on to the real one.
 */
final class TokenProof {
    private static final int CONNECT_MILLISECONDS = 2_000;
    private static final String CALLER = "caller";
    private static final String LISTENER = "listener";

    private TokenProof() {}

    /** Connects, and fails unless the other end answers with its proof within that time. */
    static SocketChannel call(InetSocketAddress address, String token, int seconds) throws IOException {
        SocketChannel channel = SocketChannel.open();
        try {
            Socket socket = channel.socket();
            socket.connect(address, Math.max(CONNECT_MILLISECONDS, seconds * 1_000 / 4));
            socket.setTcpNoDelay(true);
            String ends = textOf(socket.getLocalSocketAddress()) + textOf(socket.getRemoteSocketAddress());
            socket.getOutputStream().write(proof(CALLER, ends, token));
            expect(socket, proof(LISTENER, ends, token), seconds);
            return channel;
        } catch (IOException e) {
            channel.close();
            throw e;
        }
    }

    /** Fails, having sent nothing, unless the caller gives its proof within that time. */
    static void answer(Socket socket, String token, int seconds) throws IOException {
        socket.setTcpNoDelay(true);
        String ends = textOf(socket.getRemoteSocketAddress()) + textOf(socket.getLocalSocketAddress());
        expect(socket, proof(CALLER, ends, token), seconds);
        socket.getOutputStream().write(proof(LISTENER, ends, token));
    }

    private static void expect(Socket socket, byte[] proof, int seconds) throws IOException {
        socket.setSoTimeout(seconds * 1_000);
        if (!MessageDigest.isEqual(socket.getInputStream().readNBytes(proof.length), proof)) {
            throw new IOException("the other end does not know the job's token");
        }
    }

    private static String textOf(SocketAddress end) {
        InetSocketAddress address = (InetSocketAddress) end;
        return Invitation.textOf(address.getAddress()) + " " + address.getPort() + " ";
    }

    private static byte[] proof(String role, String ends, String token) {
        return DigestUtils.sha256(role + " " + ends + token);
    }
}
