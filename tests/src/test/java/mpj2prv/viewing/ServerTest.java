package mpj2prv.viewing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import mpj2prv.support.Disk;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServerTest {
    @TempDir
    Path folder;

    /** Written by hand, because HTTP clients do not let a caller choose the Host header. */
    private static String get(URI server, String path, String host) throws IOException {
        try (Socket socket = new Socket(server.getHost(), server.getPort())) {
            socket.getOutputStream()
                    .write(("GET " + path + " HTTP/1.1\r\nHost: " + host + "\r\nConnection: close\r\n\r\n")
                            .getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }

    @Test
    void onlyALocalRequestWithTheTokenIsAnswered() throws IOException {
        try (Served served = Served.start(SmallTrace.write(folder))) {
            URI server = served.address();
            String token = server.getPath();
            assertThat(server.toString()).matches("http://127\\.0\\.0\\.1:\\d+/[0-9a-f]{32}/");
            assertThat(get(server, token + "trace", "localhost:8080"))
                    .startsWith("HTTP/1.1 200")
                    .contains("small.prv");
            for (String path : List.of("/", "/trace", "/" + "0".repeat(32) + "/trace", token.substring(0, 20))) {
                assertThat(get(server, path, "localhost"))
                        .startsWith("HTTP/1.1 403")
                        .doesNotContain("small.prv");
            }
            assertThat(get(server, token + "trace", "localhost.example.org")).startsWith("HTTP/1.1 403");
            assertThat(get(server, token + "frame?fold=thread", "localhost")).startsWith("HTTP/1.1 400");
        }
    }

    @Test
    void aReloadShowsATraceThatWasReplaced() throws IOException {
        Path trace = SmallTrace.write(folder);
        try (Served served = Served.start(trace)) {
            Disk.edit(trace, text -> text.replace("1000000_ns", "2500000_ns") + "2:1:1:1:1:2500000:500:1\n");
            assertThat(get(served.address(), served.address().getPath() + "trace", "localhost"))
                    .contains("\"to\":2500000");
            assertThat(get(served.address(), served.address().getPath() + "explanation", "localhost"))
                    .contains("Parallel efficiency\",\"18.0%");
        }
    }

    @Test
    void aReplacedTraceGivesTheDiskOfItsWindowsBack() throws IOException {
        Path trace = SmallTrace.write(folder);
        try (Served served = Served.start(trace, "-cfg", "useful-duration")) {
            String explanation = served.address().getPath() + "explanation";
            get(served.address(), explanation, "localhost");
            List<String> before = deletedFilesOf(served);
            Disk.edit(trace, text -> text.replace("1000000_ns", "2500000_ns") + "2:1:1:1:1:2500000:500:1\n");
            get(served.address(), served.address().getPath() + "trace", "localhost");
            assertThat(get(served.address(), explanation, "localhost")).contains("Parallel efficiency\",\"18.0%");
            // Before, those were the window and the waits. Now only the new waits are left.
            assertThat(before).hasSize(2);
            assertThat(deletedFilesOf(served)).hasSize(1);
        }
    }

    private static List<String> deletedFilesOf(Served served) throws IOException {
        List<String> targets = new ArrayList<>();
        try (DirectoryStream<Path> open = Files.newDirectoryStream(
                Path.of("/proc/" + served.process().process().pid() + "/fd"))) {
            for (Path descriptor : open) {
                if (Files.isRegularFile(descriptor)) {
                    targets.add(Files.readSymbolicLink(descriptor).toString());
                }
            }
        }
        return targets.stream().filter(target -> target.endsWith(" (deleted)")).toList();
    }

    @Test
    void theTimelineOutlivesTheRanksThatMakeItsReportsAndASignalEndsItWell() throws IOException {
        try (Served served = Served.start(SmallTrace.write(folder), "-np", 2, "-dev", "niodev")) {
            String report = served.address().getPath() + "report?from=0&to=";
            assertThat(get(served.address(), report + 500_000, "localhost"))
                    .startsWith("HTTP/1.1 200")
                    .contains("Load balance");
            Process server = served.process().process();
            server.children().forEach(ProcessHandle::destroyForcibly);
            assertThat(get(served.address(), report + 600_000, "localhost"))
                    .startsWith("HTTP/1.1 500")
                    .contains("rank 1");
            assertThat(get(served.address(), served.address().getPath() + "trace", "localhost"))
                    .startsWith("HTTP/1.1 200");
            server.destroy();
            served.process().await().assertDone();
        }
    }
}
