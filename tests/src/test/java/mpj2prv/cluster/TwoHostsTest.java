package mpj2prv.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import mpj2prv.internal.runtime.os.Folders;
import mpj2prv.support.HeldMerge;
import mpj2prv.support.Needs;
import mpj2prv.support.Outcome;
import mpj2prv.support.Product;
import mpj2prv.support.Started;
import org.junit.jupiter.api.Test;

class TwoHostsTest extends ClusterTest {
    @Test
    void ranksAtDifferentAddressesFormOneJob() throws IOException {
        Outcome outcome = command(
                Needs.privateNetwork(), FIXTURES.resolve("on-two-hosts"), Product.LAUNCHER, run, "-o", "out.prv");
        assertThat(outcome.assertDone().out()).as(outcome.err()).endsWith("status 0\n".repeat(4));
        assertMerged("out.prv");
    }

    @Test
    void allEndWhenTheNetworkGoes() throws IOException {
        Map<String, String> environment = Map.of("MPJ_HOME", System.getenv("MPJ_HOME"));
        try (Started job = Started.start(
                folder,
                environment,
                Needs.privateNetwork(),
                FIXTURES.resolve("on-two-hosts"),
                HeldMerge.command("write"),
                run,
                "-o",
                "out.prv")) {
            job.awaitThat(() -> job.err().contains(HeldMerge.HELD));
            Files.createFile(folder.resolve("pull"));
            Outcome outcome = job.await();
            assertThat(outcome.out()).isEqualTo("status 1\n".repeat(4));
            assertThat(outcome.err()).containsPattern("rank [13] on .* has not answered for 10 s");
        }
        assertThat(Folders.names(folder)).containsExactly("pull");
    }
}
