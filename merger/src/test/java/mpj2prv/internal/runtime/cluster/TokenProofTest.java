package mpj2prv.internal.runtime.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.channels.SocketChannel;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class TokenProofTest {
    private static ServerSocket listen() throws IOException {
        return new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
    }

    private static CompletableFuture<Boolean> callAccepts(ServerSocket server, String token) {
        return CompletableFuture.supplyAsync(() -> {
            try (SocketChannel channel =
                    TokenProof.call((InetSocketAddress) server.getLocalSocketAddress(), token, 60)) {
                return channel.isConnected();
            } catch (IOException e) {
                return false;
            }
        });
    }

    @Test
    void twoEndsWithTheTokenAcceptEachOther() throws IOException {
        try (ServerSocket server = listen()) {
            CompletableFuture<Boolean> accepted = callAccepts(server, "token");
            try (Socket caller = server.accept()) {
                TokenProof.answer(caller, "token", 60);
                assertThat(accepted.join()).isTrue();
            }
        }
    }

    @Test
    void aStrangerAtAWrongAddressCanNeitherEchoNorPassOnAProof() throws IOException {
        try (ServerSocket stranger = listen();
                ServerSocket real = listen()) {
            CompletableFuture<Boolean> accepted = callAccepts(stranger, "token");
            try (Socket caller = stranger.accept();
                    Socket relay = new Socket(real.getInetAddress(), real.getLocalPort());
                    Socket relayed = real.accept()) {
                byte[] proof = caller.getInputStream().readNBytes(32);
                relay.getOutputStream().write(proof);
                caller.getOutputStream().write(proof);

                assertThatThrownBy(() -> TokenProof.answer(relayed, "token", 60))
                        .hasMessageContaining("token");
                assertThat(accepted.join()).isFalse();
            }
        }
    }
}
