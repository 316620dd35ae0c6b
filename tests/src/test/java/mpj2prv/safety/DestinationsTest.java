package mpj2prv.safety;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import mpj2prv.benchmarks.Workload;
import mpj2prv.support.Disk;
import mpj2prv.support.Outcome;
import mpj2prv.support.Product;
import mpj2prv.support.Recordings;
import mpj2prv.support.Started;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * One rule for all that is written: no input and no foreign file is replaced, links are followed, and modes are kept.
 */
class DestinationsTest {
    private static final Path HALO = Product.ROOT.resolve("tests/traces/halo");

    @TempDir
    Path folder;

    private Path run;

    @BeforeEach
    void mergeATrace() throws IOException {
        run = Recordings.unpack("v5-user-api", folder);
        Product.merge(run, at("t.prv"));
        Files.createSymbolicLink(at("here"), Path.of("."));
    }

    private Path at(String name) {
        return folder.resolve(name);
    }

    /** Words that start with @ are files in the folder. */
    private Outcome command(String line) {
        return Product.run(Arrays.stream(line.split(" "))
                .map(word -> word.startsWith("@") ? at(word.substring(1)) : word)
                .toList());
    }

    private Map<String, String> contents() throws IOException {
        Map<String, String> all = Disk.snapshot(folder);
        all.keySet().removeIf(name -> name.endsWith(".index"));
        return all;
    }

    private void assertRefused(String line, int status, String... words) throws IOException {
        Map<String, String> before = contents();
        command(line).assertFailed(status, words);
        assertThat(contents()).isEqualTo(before);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "@t.prv -o @o.prv -stats @t.pcf",
                "@t.prv -o @o.prv -stats @here/t.prv",
                "@t.prv -o @o.prv -stats @here/o.row",
                "@t.prv -o @o.parquet -stats @here/o.parquet",
                "@t.prv -o @o.prv -stats @absent.pcf",
                "@t.prv -o @t.prv",
                "@t.prv -o @here/t -repair-clocks",
                "@t.prv -o @t.prv.gz -tasks 1",
                "@v5-user-api -o @o.prv -stats @v5-user-api/TRACE.mpits",
                "@v5-user-api -o @o.prv -e @v5-user-api/user_api -stats @here/v5-user-api/user_api"
            })
    void noInputIsReplaced(String line) throws IOException {
        assertRefused(line, 2, "choose another name");
    }

    @Test
    void aHardLinkToTheInputIsTheInput() throws IOException {
        Files.createLink(at("same.prv"), at("t.prv"));

        assertRefused("@t.prv -o @same.prv", 2, "t.prv");
    }

    @ParameterizedTest
    @CsvSource({
        "v5-user-api/user_api, @v5-user-api -o @o.prv -stats @v5-user-api/user_api",
        "s.json, @t.prv -o @o.prv -stats @s.json",
        "a.parquet, @t.prv -o @a.parquet",
        "a.pftrace, @t.prv -o @a.pftrace",
        "a.pftrace.gz, @t.prv -o @a.pftrace.gz",
        "a.pcf, @t.prv -o @a.prv",
        "a.row, @t.prv -o @a.prv",
        "threads.csv, report @t.prv -csv @.",
        "a.svg, view @t.prv -o @a.svg",
        "a.png, view @t.prv -o @a.png",
        "index.html, view @t.prv -o @index.html"
    })
    void aFileOfAnotherKindIsRefusedBeforeTheWork(String file, String line) throws IOException {
        Files.writeString(at(file), "mine\n");
        Files.writeString(at("t.prv"), "a line that no work gets past\n", StandardOpenOption.APPEND);

        assertRefused(line, 1, file, "it exists, and is not");
    }

    @Test
    void aFileThatAppearsDuringTheWorkIsNotReplacedEither() {
        Runnable appear = () -> Disk.write(at("a.pftrace"), "mine");

        Product.runInterrupted("write", appear, Map.of(), run, "-o", at("a.pftrace"))
                .assertFailed(1, "a.pftrace");
        assertThat(at("a.pftrace")).hasContent("mine");
    }

    @ParameterizedTest
    @CsvSource({
        "o.prv, @t.prv -o @o.prv",
        "o.prv.gz, @t.prv -o @o.prv.gz",
        "o.parquet, @t.prv -o @o.parquet",
        "o.pftrace, @t.prv -o @o.pftrace",
        "o.pftrace.gz, @t.prv -o @o.pftrace.gz",
        "s.json, @t.prv -o @o.prv -stats @s.json",
        "by-call.csv, report @t.prv -csv @.",
        "o.svg, view @t.prv -o @o.svg",
        "o.png, view @t.prv -o @o.png",
        "o.html, view @t.prv -o @o.html"
    })
    void anEarlierOutputIsReplacedThroughItsLinkAndKeepsItsMode(String name, String line) throws IOException {
        Path real = Files.createDirectory(at("store")).resolve(name);
        Files.createSymbolicLink(at(name), Path.of("store", name));
        command(line).assertDone();
        Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rwx--x---"));
        Files.setLastModifiedTime(real, FileTime.fromMillis(0));

        command(line).assertDone();

        assertThat(at(name)).isSymbolicLink();
        assertThat(Files.getLastModifiedTime(real).toMillis()).isPositive();
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(real)))
                .isEqualTo("rwx--x---");
    }

    @Test
    void aLinkedTraceHasItsNewLabelsUnderBothNames() throws IOException {
        Product.merge(HALO, at("store/big.prv"));
        Files.createSymbolicLink(at("o.prv"), Path.of("store/big.prv"));
        Files.copy(at("store/big.pcf"), at("o.pcf"));

        Product.merge(run, at("o.prv"));

        Disk.assertSameBytes(at("store/big.prv"), at("t.prv"));
        Disk.assertSameBytes(at("o.prv"), at("t.prv"));
    }

    @Test
    void labelsThatAnotherTraceNeedsAreNotReplacedThroughALink() throws IOException {
        Files.createSymbolicLink(at("o.pcf"), Path.of("t.pcf"));

        assertRefused(HALO + " -o @o.prv", 1, "o.pcf", "another trace");
    }

    @Test
    void compressingATraceLeavesItsLabelsAndRowNamesAlone() throws IOException {
        Disk.edit(at("t.row"), text -> text.replace("\n", "\r\n"));
        Map<String, String> before = contents();

        assertThat(command("@t.prv -o @t.prv.gz").assertDone().err()).doesNotContain("is now");

        assertThat(contents()).containsAllEntriesOf(before).hasSize(before.size() + 1);
    }

    @ParameterizedTest
    @CsvSource({"x.prv.gz, x.prv", "x.prv, x.prv.gz"})
    void aTraceThatWouldGetOtherLabelsMovesAsideWithItsOwn(String first, String second) throws IOException {
        Product.merge(run, at(first));
        assertThat(Product.run(run, "-o", at(second)).assertDone().err()).doesNotContain("is now");
        Path aside = at(first.replace("x", "x.0001"));

        assertThat(Product.run(HALO, "-o", at(second)).assertDone().err()).contains(aside.toString());

        assertThat(at(first)).doesNotExist();
        assertThat(Product.run("diff", aside, at("t.prv")).status()).isZero();
        assertThat(at("x.0001.pcf")).hasSameBinaryContentAs(at("t.pcf"));
        assertThat(at("x.0001.row")).hasSameBinaryContentAs(at("t.row"));
        Product.run("diff", at(second), HALO).assertDone();
    }

    @Test
    void whatHasATracesNameButIsNoneMovesAside() throws IOException {
        Files.writeString(at("o.prv"), "mine");

        assertThat(Product.run(run, "-o", at("o.prv")).assertDone().err()).contains("o.0001.prv");
        assertThat(at("o.0001.prv")).hasContent("mine");
    }

    @Test
    void aCutWithoutANameNeverReplacesTheWholeTrace() throws IOException {
        Product.launch(folder, run).assertDone();
        Map<String, String> before = contents();

        Product.launch(folder, run, "-tasks", 1, "-to", "1ms").assertFailed(2, "user_api.prv", "-o");
        assertThat(contents()).isEqualTo(before);
    }

    @ParameterizedTest
    @ValueSource(strings = {"x.otf2", "x.dim", "x.json", "x.CSV", "x.prv.xz", "x.parquet.gz", "x.html", "x.PARQUET"})
    void aFormatThatIsNotWrittenIsRefused(String name) throws IOException {
        assertRefused("@t.prv -o @" + name, 2, name, "is not written");
    }

    @Test
    void linesThatARewriteDropsAreCounted() throws IOException {
        Files.writeString(at("k.prv"), """
                #Paraver (01/01/2024 at 00:00):1000_ns:1(1):1:1(1:1),0
                # my note
                1:1:1:1:1:0:1000:1
                4:1:1:1:1:100:1:8:8:3:1
                # another
                """);

        for (int ranks : List.of(1, 2)) {
            assertThat(command("@k.prv -o @k.prv.gz -np " + ranks).assertDone().err())
                    .contains("dropped-line: 3 comments and records of kind 4");
        }
    }

    @Test
    void tablesOfTwoReportsAreNeverMixed() throws IOException {
        command("report @t.prv -by 1000 -csv @csv").assertDone();
        Files.copy(at("csv/by-1000.csv"), at("csv/by-1000-kept.csv"));

        command("report " + HALO + " -csv @csv").assertDone();
        command("report " + HALO + " -csv @fresh").assertDone();

        Files.delete(at("csv/by-1000-kept.csv"));
        assertThat(Disk.snapshot(at("csv"))).isEqualTo(Disk.snapshot(at("fresh")));
        assertRefused("report @t.prv @t.prv -csv @csv", 1, "another number of inputs");
    }

    @Test
    void tablesAreWrittenAllOrNone() throws IOException {
        Path many = new Workload().tasks(2).steps(20_000).generate(at("many"));
        command("report @t.prv -csv @csv").assertDone();
        Map<String, String> before = Disk.snapshot(at("csv"));

        Started.start(
                        folder,
                        Map.of(),
                        "bash",
                        "-c",
                        "ulimit -f 100; \"$0\" report \"$1\" -csv csv",
                        Product.LAUNCHER,
                        many)
                .await()
                .assertFailed(1, "csv/iterations.csv");
        assertThat(Disk.snapshot(at("csv"))).isEqualTo(before);

        Files.writeString(at("broken.prv"), "#Paraver (01/01/2024 at 00:00):9_ns:0:1:1(1:0)\nbroken\n");
        command("report @t.prv @broken.prv -csv @two").assertFailed(1, "broken.prv");
        assertThat(Recordings.files(at("two"), "")).isEmpty();
    }

    @Test
    void theIndexLeavesAnotherFileAloneAndIsAsPrivateAsItsTrace() throws IOException {
        Map<String, String> cache = Map.of("XDG_CACHE_HOME", at("cache").toString());
        Files.setPosixFilePermissions(at("t.prv"), PosixFilePermissions.fromString("rw-------"));
        Files.writeString(at("t.prv.index"), "mine");

        Product.runWith(cache, "view", at("t.prv"), "-o", at("a.svg")).assertDone();

        assertThat(at("t.prv.index")).hasContent("mine");
        assertThat(Files.getPosixFilePermissions(
                        Recordings.files(at("cache"), ".index").get(0)))
                .isEqualTo(Files.getPosixFilePermissions(at("t.prv")));
    }

    @Test
    void statisticsOnStandardOutputAreAddedToALog() throws IOException {
        Files.writeString(at("log"), "earlier\n");

        Started.start(folder, Map.of(), "sh", "-c", "\"$0\" t.prv -o o.prv -stats /dev/stdout >>log", Product.LAUNCHER)
                .await()
                .assertDone();

        assertThat(at("log")).content().startsWith("earlier\n").contains("Congratulations", "\"ranks\"");
    }
}
