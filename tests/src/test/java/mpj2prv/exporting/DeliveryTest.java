package mpj2prv.exporting;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import mpj2prv.internal.runtime.os.Folders;
import mpj2prv.support.Disk;
import mpj2prv.support.Needs;
import mpj2prv.support.Product;
import mpj2prv.support.Recordings;
import mpj2prv.support.Started;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An export gets its name as a trace does, and says what its user must know. */
class DeliveryTest {
    private static final Path HALO = Product.ROOT.resolve("tests/traces/halo");

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"run.parquet, 1", "run.parquet, 3", "run.pftrace, 1", "run.pftrace, 3", "run.pftrace.gz, 3"})
    void aFailureLeavesNothingAndKeepsTheEarlierResult(String name, int ranks) throws IOException {
        Path run = Recordings.unpack("v5-lammps", folder);
        Path broken = Product.merge(run, folder.resolve("broken.prv"));
        Files.writeString(broken, "1:1:1:1:1:x\n", StandardOpenOption.APPEND);
        Path output = Readers.export(
                HALO, Files.createDirectory(folder.resolve("out")).resolve(name));
        Map<String, String> before = Disk.snapshot(output.getParent());

        Product.run(broken, "-o", output, "-np", ranks).assertFailed(1, "broken.prv");
        assertThat(Disk.snapshot(output.getParent())).isEqualTo(before);
        Product.run(run, "-o", output, "-np", ranks, "-from", "9min").assertFailed(1, "the cut");
        assertThat(Disk.snapshot(output.getParent())).isEqualTo(before);

        Started.start(
                        folder,
                        Map.of(),
                        Needs.privateNetwork(),
                        "sh",
                        "-c",
                        """
                mount -t tmpfs -o size="$5" none out && ip link set lo up && "$0" "$1" -o "$2" 2>/dev/null >&2 || exit 3
                list() { find out | sort; find out -type f | sort | xargs cksum; }
                before=$(list); "$0" "$3" -o "$2" -np "$4"; status=$?
                [ "$before" = "$(list)" ] || exit 4; exit $status""",
                        Product.LAUNCHER,
                        HALO,
                        "out/" + name,
                        run,
                        ranks,
                        name.endsWith(".gz") ? "400k" : "700k")
                .await()
                .assertFailed(1, name, "No space left");
    }

    @Test
    void onlyAnEarlierExportIsReplaced() throws IOException {
        Path tables = Readers.export(HALO, folder.resolve("run.parquet"), "-np", 3);
        Product.run(HALO, "-o", tables + "/", "-tasks", 1).assertDone();
        assertThat(Readers.duckDb(tables, "select count(*) from threads")).containsExactly(List.of("1"));
        assertThat(Product.run(HALO, "-o", tables, "-no-trace-overwrite")
                        .assertDone()
                        .out())
                .contains("run.0001.parquet");
        Path notes = Files.writeString(tables.resolve("states/notes.txt"), "mine");
        Product.run(HALO, "-o", tables).assertFailed(1, "states/notes.txt");
        assertThat(notes).hasContent("mine");
        assertThat(Folders.names(folder)).containsExactly("run.0001.parquet", "run.parquet");
    }

    @Test
    void theInputsStayAndLostFlowsAreCounted() throws IOException {
        Path run = Recordings.unpack("v5-lammps", folder);
        Map<String, String> before = Disk.snapshot(run);
        assertThat(Product.run(run, "-o", folder.resolve("run.pftrace"), "-no-keep-mpits", "-np", 2)
                        .assertDone()
                        .err())
                .contains("the inputs are kept", "396 messages", "no flow", "-repair-clocks");
        assertThat(Disk.snapshot(run)).isEqualTo(before);
        assertThat(Product.run(run, "-o", folder.resolve("run.pftrace"), "-repair-clocks")
                        .assertDone()
                        .err())
                .doesNotContain("no flow", "browser");
        assertThat(Readers.perfetto(folder.resolve("run.pftrace"), "select count(*) from flow")
                        .get(0))
                .containsExactly(List.of("6240"));
    }

    @Test
    void aTraceTooLargeForABrowserIsToldOfBeforeItIsWritten() throws IOException {
        Path trace = folder.resolve("huge.prv");
        try (Writer out = Files.newBufferedWriter(trace)) {
            out.write("#Paraver (01/01/2024 at 00:00):1000_ns:1(1):1:1(1:1),0\n1:1:1:1:1:0:1000:1\n");
            // Calls past the depth limit end the export as soon as it begins to write.
            out.write("2:1:1:1:1:200:60000019:1\n".repeat(100_001));
            String line = "2:1:1:1:1:300" + ":7:1".repeat(1000) + "\n";
            for (int i = 0; i < 25_000; i++) {
                out.write(line);
            }
        }
        Product.run(trace, "-o", folder.resolve("huge.pftrace"))
                .assertFailed(1, "will have about", "browser", "-from", "-tasks", "limit of 100000");
        assertThat(Product.run(trace, "-o", folder.resolve("huge.pftrace"), "-to", "100ns")
                        .assertDone()
                        .err())
                .doesNotContain("browser");
    }

    @Test
    void aPlainMergeLoadsNothingOfTheExports() throws IOException {
        Path log = folder.resolve("classes");
        Started.start(
                        folder,
                        Map.of("MPJ2PRV_JAVA_OPTIONS", "-Xlog:class+load:file=" + log),
                        Product.LAUNCHER,
                        HALO,
                        "-o",
                        "run.prv")
                .await()
                .assertDone();
        assertThat(Files.readString(log)).contains("Conversion").doesNotContain("parquet", "perfetto", "slf4j");
    }
}
