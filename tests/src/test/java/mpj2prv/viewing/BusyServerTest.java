package mpj2prv.viewing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The page keeps working while its server has other things to bear. */
class BusyServerTest extends InBrowsers {
    @TempDir
    Path folder;

    @Test
    void connectionsThatStallHoldUpNoOther() throws IOException {
        List<Socket> stalled = new ArrayList<>();
        try (Served served = Served.start(SmallTrace.write(folder))) {
            URI server = served.address();
            for (int i = 0; i < 12; i++) {
                stalled.add(new Socket(server.getHost(), server.getPort()));
                stalled.get(i).getOutputStream().write("GET / HTTP/1.1\r\nHo".getBytes(UTF_8));
            }
            browser.open(server);
            assertThat(browser.shares()).containsKey("Running");
            // The page came while they were still open, and not because the server had given up on them.
            stalled.get(0).getOutputStream().write("st: localhost\r\n\r\n".getBytes(UTF_8));
            assertThat(stalled.get(0).getInputStream().read()).isEqualTo('H');
        } finally {
            for (Socket socket : stalled) {
                socket.close();
            }
        }
    }

    @Test
    void framesBeyondTheMemoryAreRefusedAndTheOthersTakeTurns() throws IOException {
        try (Served served = Served.start(SmallTrace.write(folder), "-maxmem", 64)) {
            browser.open(served.address());

            assertThat(twelveFrames(8192, 8192)).hasSize(12).allMatch(answer -> answer.contains("larger -maxmem"));
            assertThat(twelveFrames(3840, 2160)).hasSize(12).containsOnly("drawn");
            browser.press("+");
            assertThat(browser.shares()).containsKey("Running");
        }
    }

    @SuppressWarnings("unchecked")
    private static List<String> twelveFrames(int width, int height) {
        String frame = "frame?from=0&firstRow=0&rows=2&colour=state&fold=thread&marks=all&arrows=true&hidden=&width="
                + width + "&height=" + height;
        return (List<String>) browser.driver.executeScript("""
        return Promise.all(Array.from({length: 12}, (_, i) => fetch(`${arguments[0]}&to=${9 + i}`)
            .then(answer => answer.ok ? answer.blob().then(() => "drawn") : answer.text())));""", frame);
    }
}
