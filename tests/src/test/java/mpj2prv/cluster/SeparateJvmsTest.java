package mpj2prv.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.FilenameFilter;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import mpj2prv.benchmarks.Workload;
import mpj2prv.support.Disk;
import mpj2prv.support.HeldMerge;
import mpj2prv.support.Needs;
import mpj2prv.support.Outcome;
import mpj2prv.support.Product;
import mpj2prv.support.Recordings;
import mpj2prv.support.Started;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SeparateJvmsTest extends ClusterTest {
    private static final int REPEATS = Integer.parseInt(System.getenv().getOrDefault("MPJ2PRV_REPEATS", "2"));

    @Test
    void fourRanksGiveTheSameBytesTimeAfterTime() throws IOException {
        for (int i = 0; i < REPEATS; i++) {
            Outcome outcome = Product.launch(folder, run, "-o", "out.prv", "-np", 4, "-dev", "niodev", "-maxmem", 16);
            assertThat(outcome.assertDone())
                    .isEqualTo(new Outcome(0, "mpi2prv: Congratulations! out.prv has been generated.\n", ""));
            assertMerged("out.prv");
        }
    }

    @Test
    void mpirunLinesKeepWorking() throws IOException {
        Outcome outcome = command(
                Needs.program("mpirun"),
                "--allow-run-as-root",
                "--oversubscribe",
                "-np",
                3,
                Product.LAUNCHER.resolveSibling("mpimpi2prv"),
                "-f",
                run.resolve("TRACE.mpits"),
                "-o",
                "out.prv",
                "-v");
        assertThat(outcome.assertDone().err()).contains("rank 2: read");
        assertMerged("out.prv");
    }

    @Test
    void theFailureOfALaterRankIsTheOneMessage() throws IOException {
        Path damaged = new Workload().tasks(6).steps(50).generate(shared.resolve("damaged"));
        Path file = Recordings.files(damaged, ".mpit").get(5);
        Disk.overwrite(file, 11_200, new byte[112]);
        Product.launch(folder, damaged, "-o", "out.prv", "-np", 3, "-dev", "niodev")
                .assertFailed(1, file + ", byte 11200");
        assertThat(folder).isEmptyDirectory();
    }

    @ParameterizedTest
    @CsvSource({
        "plan,0",
        "plan,1",
        "translate,0",
        "translate,2",
        "match,0",
        "match,1",
        "unify,0",
        "unify,2",
        "write,0",
        "write,1",
        "publish,0",
        "publish,2"
    })
    void killingAnyRankInAnyStageEndsAll(String stage, int victim) {
        try (Started job = HeldMerge.start(folder, Map.of(), stage, run, "-o", "out.prv", "-np", 3, "-dev", "niodev")) {
            List<ProcessHandle> ranks = Stream.concat(
                            Stream.of(job.process().toHandle()),
                            job.process().children().sorted(Comparator.comparing(ProcessHandle::pid)))
                    .toList();
            assertThat(ranks).hasSize(3);
            ranks.get(victim).destroyForcibly();
            ranks.forEach(Started::awaitEnd);

            job.await().assertFailed(victim == 0 ? 137 : 1, "rank " + victim, "ended without a word");
            assertThat(folder).isEmptyDirectory();
        }
    }

    @Test
    void aConnectionWithoutTheTokenGetsNothingAndDisturbsNothing() throws IOException {
        List<Object> merge = List.of(Product.LAUNCHER, run, "-o", "out.prv");
        try (Started root = Started.start(folder, asRank(0, 2), merge)) {
            FilenameFilter posted = (parent, name) -> !name.endsWith(".new");
            root.awaitThat(() -> folder.toFile().list(posted).length > 0);
            Path invitation = folder.toFile().listFiles(posted)[0].toPath();
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(invitation)))
                    .isEqualTo("rw-------");
            // The control line's port, and that for the trace data.
            root.awaitThat(() -> portsOf(root).size() >= 2);

            List<Socket> strangers = new ArrayList<>();
            for (int port : portsOf(root)) {
                strangers.add(new Socket(InetAddress.getLoopbackAddress(), port));
                Socket impostor = new Socket(InetAddress.getLoopbackAddress(), port);
                // MPJ's greeting from rank 1, and enough after it to stand for a proof.
                impostor.getOutputStream()
                        .write(ByteBuffer.allocate(32).putInt(-21).putInt(1).array());
                strangers.add(impostor);
            }
            Started.start(folder, asRank(1, 2), merge).await().assertDone();
            root.await().assertDone();
            for (Socket stranger : strangers) {
                try (stranger) {
                    assertThat(stranger.getInputStream().readAllBytes()).isEmpty();
                }
            }
        }
        assertMerged("out.prv");
    }

    /** Those on which a process of this test listens. */
    private List<Integer> portsOf(Started started) {
        return command(Needs.program("ss"), "-ltnpH")
                .out()
                .lines()
                .filter(line -> line.contains("pid=" + started.process().pid() + ","))
                .map(line -> Integer.parseInt(line.split("\\s+")[3].replaceAll(".*:", "")))
                .toList();
    }

    private Outcome alone(int rank, String output) {
        Map<String, String> environment = new HashMap<>(asRank(rank, 4));
        environment.put("MPJ2PRV_JOIN_SECONDS", "2");
        return Started.start(folder, environment, Product.LAUNCHER, run, "-o", output)
                .await();
    }

    @Test
    void ranksThatNeverComeAreNamed() {
        alone(0, "out.prv").assertFailed(1, "rank 1-3 of 4 did not join");
        alone(2, "out.prv").assertFailed(1, "rank 2 on ", "did not find rank 0", folder.toString());
        assertThat(folder).isEmptyDirectory();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aRankThatCannotSeeAFolderSaysSoBeforeAnyWork(boolean inputs) throws IOException {
        Needs.privateNetwork();
        Path output = Files.createDirectory(folder.resolve("output"));
        List<Object> merge = List.of(
                "env",
                "MPJ2PRV_RENDEZVOUS_DIR=" + folder,
                "MPJ2PRV_PROGRESS=1",
                Product.LAUNCHER,
                run,
                "-o",
                output.resolve("out.prv"));
        try (Started root = Started.start(folder, asRank(0, 2), merge)) {
            Outcome blind = Started.start(
                            folder,
                            asRank(1, 2),
                            "unshare",
                            "--mount",
                            "sh",
                            "-c",
                            "mount -t tmpfs none \"$0\" && exec \"$@\"",
                            inputs ? run : output,
                            merge)
                    .await();
            assertThat(blind).isEqualTo(new Outcome(1, "", ""));
            assertThat(root.await()
                            .assertFailed(1, "rank 1 on ", "at the same path")
                            .err())
                    .doesNotContain("translate");
        }
        assertThat(output).isEmptyDirectory();
    }
}
