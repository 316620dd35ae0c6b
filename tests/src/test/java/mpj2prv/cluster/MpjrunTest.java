package mpj2prv.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import mpj2prv.support.Needs;
import mpj2prv.support.Outcome;
import mpj2prv.support.Product;
import mpj2prv.support.Started;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MpjrunTest extends ClusterTest {
    private static final Path MPJRUN = Product.LAUNCHER.resolveSibling("mpjrun");

    private Outcome mpjrun(String device, Object... arguments) throws IOException {
        if (device.equals("multicore")) {
            return command(MPJRUN, "-np", 3, List.of(arguments));
        }
        Path machines = Files.writeString(folder.resolve("hosts"), "\uFEFF# ours\r\n\r\nlocalhost\r\n");
        return command(
                Needs.privateNetwork(),
                FIXTURES.resolve("with-daemon"),
                MPJRUN,
                "-np",
                3,
                "-dev",
                device,
                "-machinesfile",
                machines,
                List.of(arguments));
    }

    @ParameterizedTest
    @ValueSource(strings = {"multicore", "niodev", "hybdev"})
    void theMergeRunsOnEveryDevice(String device) throws IOException {
        Outcome outcome = mpjrun(device, run, "-o", "my native EXIT.prv", "-v").assertDone();
        assertThat(outcome.out()).isEqualTo("mpi2prv: Congratulations! my native EXIT.prv has been generated.\n");
        assertThat(outcome.err()).contains("rank 2: read");
        assertMerged("my native EXIT.prv");
    }

    @ParameterizedTest
    @ValueSource(strings = {"multicore", "niodev", "hybdev"})
    void theTrueStatusComesBack(String device) throws IOException {
        mpjrun(device, "-f", "absent.mpits").assertFailed(1, "absent.mpits");
        mpjrun(device, run, "-no-sync").assertFailed(2, "did you mean");
    }

    @ParameterizedTest
    @ValueSource(strings = {"multicore", "niodev"})
    void aVerdictComesBackOnceWithItsStatus(String device) throws IOException {
        Files.writeString(
                folder.resolve("faulty.prv"), "#Paraver (01/01/2020 at 00:00):9_ns:0:1:1(1:0)\n1:0:1:1:1:0:10:1\n");

        Outcome outcome = mpjrun(device, "check", run, "faulty.prv");

        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.out()).containsOnlyOnce(": valid").containsOnlyOnce("faulty.prv: NOT valid");
        assertThat(outcome.err()).doesNotContain("error");
    }

    @Test
    void aMissingDaemonIsAFailure() throws IOException {
        Files.writeString(folder.resolve("machines"), "localhost\n");
        command(Needs.privateNetwork(), MPJRUN, "-np", 2, "-dev", "niodev", run).assertFailed(1, "did not start");
    }

    @Test
    void theJarRunsUnderAPlainStarter() throws IOException {
        String home = System.getenv("MPJ_HOME");
        Outcome outcome = Started.start(
                        folder,
                        Map.of("MPJ_HOME", home),
                        "java",
                        "-jar",
                        home + "/lib/starter.jar",
                        "-np",
                        2,
                        "-jar",
                        Product.ROOT.resolve("target/lib/mpj2prv.jar"),
                        run,
                        "-o",
                        "out.prv")
                .await();
        assertThat(outcome.out()).contains("Congratulations");
        assertMerged("out.prv");
    }
}
