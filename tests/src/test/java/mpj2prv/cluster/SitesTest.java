package mpj2prv.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import mpj2prv.support.Needs;
import mpj2prv.support.Outcome;
import mpj2prv.support.Product;
import mpj2prv.support.Started;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The options, limits, launchers and names that sites impose. */
class SitesTest extends ClusterTest {
    private Outcome inShell(Map<String, String> environment, String script) {
        return Started.start(folder, environment, "bash", "-c", script, Product.LAUNCHER, run)
                .await();
    }

    private JsonObject firstRank() throws IOException {
        return JsonParser.parseString(Files.readString(folder.resolve("stats.json")))
                .getAsJsonObject()
                .getAsJsonArray("ranks")
                .get(0)
                .getAsJsonObject();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "export JAVA_TOOL_OPTIONS=-Xmx512m",
                "export _JAVA_OPTIONS=-Xmx512m",
                "export JDK_JAVA_OPTIONS='-XX:MaxHeapSize=300m -XX:+UseParallelGC'",
                "export JAVA_TOOL_OPTIONS=-XX:+UseG1GC",
                "export _JAVA_OPTIONS='-Xms1g -XX:+UseG1GC'",
                "ulimit -v 2000000",
                "ulimit -v 1000000"
            })
    void theJvmStartsUnder(String site) throws IOException {
        inShell(Map.of(), site + "; \"$0\" \"$1\" -o out.prv && \"$0\" \"$1\" -o two.prv -np 2 -dev niodev")
                .assertDone();
        assertMerged("out.prv");
        assertMerged("two.prv");
    }

    @ParameterizedTest
    @CsvSource({
        "-threads 64,G1",
        "-threads 64 -maxmem 256,Serial",
        "-threads 2,Serial",
        "-threads 64 -np 2 -dev niodev,G1"
    })
    void manyThreadsWithTheirUsualMemoryGetACollectorOfManyThreads(String options, String collector)
            throws IOException {
        inShell(
                        Map.of("MPJ2PRV_JAVA_OPTIONS", "-Xlog:gc:file=gc-%p.log"),
                        "\"$0\" \"$1\" -o out.prv " + options + " && cat gc-*.log >gc.log")
                .assertDone();
        assertMerged("out.prv");
        assertThat(folder.resolve("gc.log")).content().contains("Using " + collector);
    }

    /** The launcher has Java ignore the options that later releases drop, and so also a misspelt one. */
    @Test
    void java17KnowsEveryOptionOfTheLauncher() {
        assumeTrue(Runtime.version().feature() == 17);
        inShell(
                        Map.of("MPJ2PRV_JAVA_OPTIONS", "-XX:-IgnoreUnrecognizedVMOptions"),
                        "\"$0\" report \"$1\" && \"$0\" report \"$1\" -threads 64")
                .assertDone();
    }

    /** Java ignores a class archive that was made with the other form of references. */
    @ParameterizedTest
    @CsvSource({"1024,Disabled", "64,Enabled"})
    void aReportCompressesReferencesOnlyInLittleMemoryAndHasItsClassArchive(int maxmem, String compression) {
        inShell(
                        Map.of("MPJ2PRV_JAVA_OPTIONS", "-Xlog:gc+init,class+load:file=java.log"),
                        "\"$0\" report \"$1\" -maxmem " + maxmem)
                .assertDone();
        assertThat(folder.resolve("java.log"))
                .content()
                .contains("Compressed Oops: " + compression, "ReportCommand source: shared objects file");
    }

    /** A Java under another name gets archives of its own, so this start is its first. */
    @Test
    void aFirstStartWithoutRoomDoesNotCostLaterOnesTheirClassArchive() throws IOException {
        Path java = Files.createSymbolicLink(folder.resolve("otherjava"), Path.of(System.getProperty("java.home")));
        String script = """
                (ulimit -f 1000 && "$0" -version) && MPJ2PRV_JAVA_OPTIONS=-Xlog:class+load:file=java.log "$0" -version
                rm -f "${0%/*}"/../target/lib/*otherjava*.jsa
                """;
        inShell(Map.of("JAVA_HOME", java.toString()), script).assertDone();
        assertThat(folder.resolve("java.log")).content().contains("CommandLine source: shared objects file");
    }

    /** The limit is shown to the launcher as the kernel would show it, on the outermost group. */
    @Test
    void theHeapStaysWithinAControlGroupsLimit() throws IOException {
        Needs.privateNetwork();
        String script = """
                mount -t tmpfs none /sys/fs/cgroup && mkdir /sys/fs/cgroup/memory
                echo $((300 << 20)) | tee /sys/fs/cgroup/memory.max >/sys/fs/cgroup/memory/memory.limit_in_bytes
                exec "$@"
                """;
        command(
                        "unshare",
                        "--mount",
                        "bash",
                        "-ec",
                        script,
                        "-",
                        Product.LAUNCHER,
                        run,
                        "-o",
                        "out.prv",
                        "-stats",
                        "stats.json")
                .assertDone();

        assertThat(firstRank().get("memoryBytes").getAsLong()).isBetween(64L << 20, 160L << 20);
    }

    @Test
    void namesThatAreNotUtf8AreKept() throws IOException {
        String script = """
                set -e
                here=$(printf 'caf\\xe9') there=$(printf 'd\\xe9j\\xe0')
                mkdir -p "top/$here" && cd "top/$here" && cp -r "$1" "run $there"
                "$0" "run $there" -o out.prv
                "$0" "run $there" -o "../$there/two.prv" -np 2 -dev niodev
                cmp out.prv "../$there/two.prv" && cp out.* ../.. && ls .. | wc -l
                """;
        Path temporary = Files.createDirectory(folder.resolve("tmp"));
        Outcome outcome = inShell(
                Map.of("TMPDIR", temporary.toString(), "LC_ALL", "C"),
                "trap 'rm -rf \"" + folder + "/top\"' EXIT\n" + script);

        assertThat(outcome.assertDone().out()).endsWith("\n2\n");
        assertThat(outcome.err()).isEmpty();
        assertMerged("out.prv");
    }

    @Test
    void aPngWithoutFontsSaysWhatToDo() throws IOException {
        Path none = Files.writeString(folder.resolve("fonts.conf"), "<fontconfig></fontconfig>");
        Map<String, String> fontless =
                Map.of("FONTCONFIG_FILE", none.toString(), "MPJ2PRV_JAVA_OPTIONS", "-Duser.home=" + folder);

        inShell(fontless, "\"$0\" view \"$1\" -o out.png").assertFailed(1, "out.png", "no fonts", ".svg");
        inShell(fontless, "\"$0\" view \"$1\" -o out.svg").assertDone();
    }

    @Test
    void mpirunsDefaultBindingCostsNoCoresAndAChosenOneIsExplained() throws IOException {
        List<Object> mpirun = List.of(Needs.program("mpirun"), "--allow-run-as-root", "-np", 1);
        List<Object> merge = List.of(Product.LAUNCHER, run, "-o", "out.prv", "-stats", "stats.json");
        command(merge).assertDone();
        int all = firstRank().get("threads").getAsInt();

        command(mpirun, merge).assertDone();
        assertThat(firstRank().get("threads").getAsInt()).isEqualTo(all);

        Outcome bound = command(mpirun, "--bind-to", "hwthread", merge).assertDone();
        assertThat(firstRank().get("threads").getAsInt()).isEqualTo(1);
        assertThat(bound.err().contains("--bind-to none")).isEqualTo(all > 1);
    }

    private List<Outcome> asTwoRanks(String variables, String output) {
        List<Started> ranks = new ArrayList<>();
        for (int rank = 1; rank >= 0; rank--) {
            List<String> settings = List.of(variables.replace("#", "" + rank).split(" "));
            ranks.add(0, Started.start(folder, Map.of(), "env", settings, Product.LAUNCHER, run, "-o", output, "-v"));
        }
        return ranks.stream().map(Started::await).toList();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "JSM_NAMESPACE_RANK=# JSM_NAMESPACE_SIZE=2 PMIX_RANK=#",
                "PALS_RANKID=# PALS_APID=a PMI_SIZE=2",
                "PMIX_RANK=# MPJ2PRV_RANKS=2"
            })
    void otherLaunchersFormOneJob(String variables) throws IOException {
        List<Outcome> ranks = asTwoRanks(variables, "out.prv");

        assertThat(ranks.get(0).assertDone().err()).contains("rank 1: read");
        assertThat(ranks.get(1)).isEqualTo(new Outcome(0, "", ""));
        assertMerged("out.prv");
    }

    @ParameterizedTest
    @CsvSource({"PALS_RANKID=# PALS_LOCAL_SIZE=2,1", "PMI_ID=# MPI_LOCALNRANKS=2,1", "PMIX_RANK=#,0"})
    void withoutTheNumberOfRanksNoSecondProcessMerges(String variables, int statusOfFirst) {
        List<Outcome> ranks = asTwoRanks(variables, "out.prv");

        ranks.get(1).assertFailed(1, "not the number of ranks", "MPJ2PRV_RANKS", "-np 1");
        assertThat(ranks.get(0).status()).isEqualTo(statusOfFirst);
        assertThat(ranks.get(0).err()).contains("MPJ2PRV_RANKS");
    }

    @Test
    void anOutputFolderThatAppearsMeanwhileDoesNotSplitTheJob() throws IOException {
        List<Object> merge = List.of("env", "MPJ2PRV_JOIN_SECONDS=20", Product.LAUNCHER, run, "-o", "new/deep/out.prv");
        try (Started root = Started.start(folder, asRank(0, 2), merge)) {
            root.awaitThat(() -> folder.toFile().list().length > 0);
            Files.createDirectories(folder.resolve("new/deep"));
            Started.start(folder, asRank(1, 2), merge).await().assertDone();
            root.await().assertDone();
        }
        assertMerged("new/deep/out.prv");
    }
}
