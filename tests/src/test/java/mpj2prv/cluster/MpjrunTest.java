package mpj2prv.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import mpj2prv.internal.runtime.os.Folders;
import mpj2prv.internal.runtime.os.Machine;
import mpj2prv.support.Needs;
import mpj2prv.support.Outcome;
import mpj2prv.support.Product;
import mpj2prv.support.Started;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MpjrunTest extends ClusterTest {
    private static final Path MPJRUN = Product.LAUNCHER.resolveSibling("mpjrun");

    /** {@code way} is multicore, ssh, or a device for MPJ's daemons. All but the first run on two hosts. */
    private List<Object> mpjrunBy(String way) throws IOException {
        if (way.equals("multicore")) {
            return List.of(MPJRUN, "-np", 3);
        }
        Path machines = Files.writeString(
                folder.resolve("hosts"), "\uFEFF# ours\r\n\r\n" + Machine.name() + "\r\nfar \r\nfar\r\n");
        List<Object> mpjrun = List.of(MPJRUN, "-np", 3, "-machinesfile", machines);
        if (way.equals("ssh")) {
            Needs.program("sshd");
            return List.of(Needs.privateNetwork(), FIXTURES.resolve("with-sshd"), mpjrun);
        }
        return List.of(Needs.privateNetwork(), FIXTURES.resolve("with-daemons"), mpjrun, "-dev", way);
    }

    private Outcome mpjrun(String way, Object... arguments) throws IOException {
        return command(mpjrunBy(way), List.of(arguments));
    }

    @ParameterizedTest
    @ValueSource(strings = {"multicore", "ssh", "niodev", "hybdev"})
    void theMergeRunsOnEveryDevice(String device) throws IOException {
        String name = "my native '$HOME' EXIT.prv";
        Outcome outcome =
                mpjrun(device, run, "-o", name, "-v", "-stats", "stats.json").assertDone();

        assertThat(outcome.out()).isEqualTo("mpi2prv: Congratulations! " + name + " has been generated.\n");
        assertThat(outcome.err()).contains("rank 2: read");
        assertMerged(name);
        assertThat(Files.readString(folder.resolve("stats.json")).contains("\"far\""))
                .as("a rank ran on the other host")
                .isEqualTo(!device.equals("multicore"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"multicore", "ssh", "niodev", "hybdev"})
    void theTrueStatusComesBack(String device) throws IOException {
        mpjrun(device, "-f", "absent.mpits").assertFailed(1, "absent.mpits");
        mpjrun(device, run, "-no-sync").assertFailed(2, "did you mean");
    }

    @ParameterizedTest
    @ValueSource(strings = {"multicore", "ssh", "niodev"})
    void aVerdictComesBackOnceWithItsStatus(String device) throws IOException {
        Files.writeString(
                folder.resolve("faulty.prv"), "#Paraver (01/01/2020 at 00:00):9_ns:0:1:1(1:0)\n1:0:1:1:1:0:10:1\n");

        Outcome outcome = mpjrun(device, "check", run, "faulty.prv");

        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.out()).containsOnlyOnce(": valid").containsOnlyOnce("faulty.prv: NOT valid");
        assertThat(outcome.err()).doesNotContain("error");
    }

    @Test
    void aHostThatSshCannotReachIsNamedAndTheOtherRanksAreStopped() throws IOException {
        List<Object> mpjrun = mpjrunBy("ssh");
        Files.writeString(folder.resolve("hosts"), "far\nnear\n");

        Outcome outcome = command(mpjrun, run, "-o", "out.prv");

        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.err()).contains("the ranks on near did not start").doesNotContain("did not join");
        assertThat(Folders.names(folder)).containsExactly("hosts");
    }

    @ParameterizedTest
    @ValueSource(strings = {"TERM", "KILL"})
    void ranksThatSshStartedEndWithMpjrun(String signal) throws IOException {
        Needs.program("sshd");
        Files.writeString(folder.resolve("hosts"), "far\n");
        String script = """
                "$0" -np 2 -machinesfile hosts view "$1" >out 2>err & mpjrun=$!
                until grep -q http out; do kill -0 $mpjrun || exit 3; sleep 0.1; done
                kill -$2 $mpjrun
                while grep -qs '^java$' /proc/[0-9]*/comm; do sleep 0.1; done""";

        command(Needs.privateNetwork(), FIXTURES.resolve("with-sshd"), "bash", "-c", script, MPJRUN, run, signal)
                .assertDone();
    }

    @Test
    void aSitesOwnStarterAndDaemonsMergeOnTwoHosts() throws IOException {
        String home = System.getenv("MPJ_HOME");
        Files.writeString(folder.resolve("machines"), "near\nfar\n");

        Outcome outcome = command(
                Needs.privateNetwork(),
                FIXTURES.resolve("with-daemons"),
                "env",
                "MPJ_HOME=" + home,
                "java",
                "-jar",
                home + "/lib/starter.jar",
                "-np",
                3,
                "-dev",
                "niodev",
                "-jar",
                Product.ROOT.resolve("target/lib/mpj2prv.jar"),
                run,
                "-o",
                "out.prv");

        assertThat(outcome.out()).contains("Congratulations");
        Product.run("diff", folder.resolve("out.prv"), reference).assertDone();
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
