package mpj2prv.safety;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import mpj2prv.benchmarks.Workload;
import mpj2prv.internal.runtime.os.Folders;
import mpj2prv.support.Disk;
import mpj2prv.support.HeldMerge;
import mpj2prv.support.Needs;
import mpj2prv.support.Outcome;
import mpj2prv.support.Product;
import mpj2prv.support.Recordings;
import mpj2prv.support.Started;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever goes wrong, there is one message, the earlier trace and the inputs stay, and nothing else is left. */
@ParameterizedClass
@ValueSource(ints = {1, 3})
class FaultsTest {
    @TempDir
    static Path shared;

    /** Large enough for each of three ranks to spill. */
    static Path run;

    static Map<String, String> inputs;

    @Parameter
    int ranks;

    @TempDir
    Path output;

    @TempDir
    Path spills;

    Map<String, String> earlier;

    @BeforeAll
    static void generate() throws IOException {
        Workload workload = new Workload().tasks(6).steps(18_000);
        workload.counters = 6;
        run = workload.generate(shared.resolve("run"));
        inputs = Disk.snapshot(run);
    }

    @BeforeEach
    void leaveAnEarlierTrace() throws IOException {
        Product.merge(Product.ROOT.resolve("tests/traces/halo"), output.resolve("out.prv"));
        earlier = Disk.snapshot(output);
    }

    @AfterEach
    void nothingIsLost() throws IOException {
        assertThat(Disk.snapshot(output)).isEqualTo(earlier);
        assertThat(Disk.snapshot(run)).isEqualTo(inputs);
        assertThat(spills).isEmptyDirectory();
    }

    private List<Object> arguments(Object... more) {
        return List.of(run, "-o", output.resolve("out.prv"), "-np", ranks, "-no-keep-mpits", List.of(more));
    }

    private Map<String, String> environment() {
        return Map.of("MPI2PRV_TMP_DIR", spills.toString());
    }

    private Outcome withFileLimit(Object... more) {
        // The first start after a build writes a larger file of its own.
        Product.launch(shared, "-version").assertDone();
        return Started.start(
                        shared,
                        environment(),
                        "bash",
                        "-c",
                        "ulimit -f 512 && exec \"$@\"",
                        "-",
                        Product.LAUNCHER,
                        arguments(more))
                .await();
    }

    @Test
    void theOutputOutgrowsTheDisk() {
        withFileLimit().assertFailed(1, "out.prv, byte ", "File too large", "free space");
    }

    @Test
    void theSpillOutgrowsTheDisk() {
        withFileLimit("-maxmem", 16).assertFailed(1, "spill file in " + spills, "File too large", "MPI2PRV_TMP_DIR");
    }

    @Test
    void theFolderIsNotWritable() throws IOException {
        List<String> unprivileged = Needs.isRoot()
                ? List.of("setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override")
                : List.of();
        Files.setPosixFilePermissions(output, PosixFilePermissions.fromString("r-xr-xr-x"));
        Outcome outcome = Started.start(shared, environment(), unprivileged, Product.LAUNCHER, arguments())
                .await();
        Files.setPosixFilePermissions(output, PosixFilePermissions.fromString("rwxr-xr-x"));
        outcome.assertFailed(1, "out.prv", "Permission denied");
    }

    @Test
    void anInputVanishes() throws IOException {
        Path file = Recordings.files(run, ".mpit").get(0);
        Path away = shared.resolve("away");
        Outcome outcome = Product.runInterrupted(
                "translate", () -> file.toFile().renameTo(away.toFile()), environment(), arguments());
        Files.move(away, file);
        outcome.assertFailed(1, file + ", byte 0", "No such file");
    }

    @Test
    void anInputShrinks() throws IOException {
        Path file = Recordings.files(run, ".mpit").get(0);
        byte[] whole = Files.readAllBytes(file);
        Outcome outcome =
                Product.runInterrupted("translate", () -> Disk.truncate(file, 1_120_000), environment(), arguments());
        Files.write(file, whole);
        outcome.assertFailed(1, file + ", byte 1120000", "shrank");
    }

    @Test
    void aSpilledBlockIsDamaged() {
        Product.runInterrupted("write", this::damageSpills, environment(), arguments("-maxmem", 16))
                .assertFailed(1, "spill file in " + spills + ", byte ", "checksum");
    }

    /** A spill file has no name, but the process can still reach it. */
    private void damageSpills() {
        for (File descriptor : new File("/proc/self/fd").listFiles()) {
            try {
                if (Files.readSymbolicLink(descriptor.toPath()).startsWith(spills)) {
                    for (long offset = 100; offset < descriptor.length() - 4; offset += 50_000) {
                        Disk.overwrite(descriptor.toPath(), offset, "oops".getBytes(UTF_8));
                    }
                }
            } catch (IOException e) {
                // The descriptor of the listing itself is gone by now.
            }
        }
    }

    @Test
    void sigterm() {
        Started merge = HeldMerge.start(shared, environment(), "publish", arguments("-maxmem", 16));
        merge.process().destroy();
        merge.await().assertFailed(1, "stopped by a signal");
    }

    @Test
    void sigkillLeavesNoPartialTraceAndTheNextMergeTidiesUp() throws IOException {
        Started merge = HeldMerge.start(shared, environment(), "publish", arguments("-maxmem", 16));
        Product.merge(Product.ROOT.resolve("tests/traces/halo"), output.resolve("out.prv"));
        assertThat(Folders.names(output)).as("a living merge keeps its files").hasSize(4);

        merge.process().destroyForcibly();
        assertThat(merge.await().status()).isEqualTo(137);
        assertThat(Disk.snapshot(output)).containsAllEntriesOf(earlier);
        Product.merge(Product.ROOT.resolve("tests/traces/halo"), output.resolve("out.prv"));
    }

    @Test
    void aDestinationThatCannotBeWrittenIsFoundBeforeAnyWork() {
        Runnable work = () -> {
            throw new AssertionError("the merge began");
        };
        Path absent = output.resolve("absent/stats.json");
        Product.runInterrupted("translate", work, environment(), arguments("-stats", absent))
                .assertFailed(1, absent.toString(), "No such file");
        Product.runInterrupted("translate", work, environment(), arguments("-stats", spills))
                .assertFailed(1, spills + ": it is a folder");
        Product.runInterrupted("translate", work, environment(), arguments("-stats", output.resolve("out.pcf")))
                .assertFailed(2, "out.pcf", "another name");
        Product.runInterrupted("translate", work, environment(), arguments("-o", output.resolve("x".repeat(300))))
                .assertFailed(1, "File name too long");
    }
}
