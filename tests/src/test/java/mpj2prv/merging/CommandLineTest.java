package mpj2prv.merging;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import mpj2prv.internal.runtime.os.Folders;
import mpj2prv.support.BuiltRun;
import mpj2prv.support.Disk;
import mpj2prv.support.Outcome;
import mpj2prv.support.Product;
import mpj2prv.support.Prv;
import mpj2prv.support.Recordings;
import mpj2prv.support.Started;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommandLineTest {
    private static final Path HALO = Product.ROOT.resolve("tests/traces/halo");

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "-no-sync | did you mean -no-syn?",
                "--maxmem=3 | did you mean -maxmem?",
                "-dimemas | only Paraver",
                "-o | -o needs a value",
                "-np 0 | -np 0: expected",
                "-dev hybdev | needs mpjrun",
                "-from 12 | with a unit",
                "-from 2s -to 1s | -to must lie after",
                "-tasks 9 | tasks 1 to 8"
            })
    void aWrongCommandLineExitsWithTwo(String words, String message) throws IOException {
        Product.run(HALO, "-o", folder.resolve("out.prv"), List.of(words.split(" ")))
                .assertFailed(2, message);
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void helpIsACommandAndAMistypedOneIsNotTakenForAFile() {
        assertThat(Product.run("help").assertDone()).isEqualTo(Product.run("-h"));
        assertThat(Product.run("help", "view").assertDone()).isEqualTo(Product.run("view", "-h"));
        Product.run("reprot", "a.prv").assertFailed(2, "did you mean report?");
        Product.run("Inspect", HALO).assertFailed(2, "did you mean inspect?");
        Product.run("absent").assertFailed(1, "absent: No such file", "mpj2prv help");
    }

    @Test
    void optionsThatNoLongerMatterChangeNothing() throws IOException {
        String old =
                "-no-sort-trace -sort-addresses -no-unique-caller-id -cyclic -size -tree-fan-out 4 -evtnum 5 -c x.xml"
                        + " -use-disk-for-comms -xyzt -paraver -syn-node -keep-mpits -without-addresses -maxmem 0";
        Disk.assertSameBytes(
                Product.merge(HALO, folder.resolve("a.prv"), List.of(old.split(" "))),
                Product.merge(HALO, folder.resolve("b.prv")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"mpj2prv", "mpi2prv", "mpimpi2prv"})
    void underEveryNameTheTraceIsNamedAfterTheProgram(String name) throws IOException {
        Outcome outcome = Started.start(
                        folder, Map.of(), Product.LAUNCHER.resolveSibling(name), "-f", HALO.resolve("TRACE.mpits"))
                .await();
        assertThat(outcome.assertDone().out()).isEqualTo("mpi2prv: Congratulations! halo.prv has been generated.\n");
        assertThat(Folders.names(folder)).containsExactly("halo.pcf", "halo.prv", "halo.row");
    }

    @Test
    void namesFollowMpi2prvsRules() throws IOException {
        Path deep = folder.resolve("new/folder");
        for (String name : List.of("a.b", "c.prv.gz", "c.prv", "c")) {
            Product.run(HALO, "-o", deep.resolve(name), "-no-trace-overwrite").assertDone();
        }
        assertThat(Folders.names(deep))
                .filteredOn(name -> name.contains(".prv"))
                .containsExactly("a.b.prv", "c.0001.prv", "c.0002.prv", "c.prv.gz");
    }

    @Test
    void recordFilesCanBeNamedOneByOne() throws IOException {
        Product.run(Recordings.files(HALO, ".mpit"), "-o", folder.resolve("a.prv"))
                .assertDone();
        Disk.assertSameBytes(folder.resolve("a.prv"), Product.merge(HALO, folder.resolve("b.prv")));
    }

    @Test
    void theEnvironmentSetsTheDateAndAddsLabels() throws IOException {
        Path labels = Files.writeString(folder.resolve("labels"), "\uFEFFEVENT_TYPE\r\n0 77 Mine\r\nVALUES\r\n1 One");
        Product.runWith(
                        Map.of("EXTRAE_LABELS", labels.toString(), "SOURCE_DATE_EPOCH", "86460"),
                        HALO,
                        "-o",
                        folder.resolve("a.prv"))
                .assertDone();
        Prv trace = Prv.read(folder.resolve("a.prv"));
        assertThat(trace.header()).startsWith("#Paraver (02/01/1970 at 00:01):");
        assertThat(trace.label(77, 1)).isEqualTo("One");
    }

    @Test
    void dumpPrintsEveryRecordAndWritesNothing() throws IOException {
        String text = Product.run(HALO, "-dump", "-o", folder.resolve("a.prv"))
                .assertDone()
                .out();
        long bytes = Recordings.files(HALO, ".mpit").stream()
                .mapToLong(file -> file.toFile().length())
                .sum();
        assertThat(text.lines().filter(line -> line.startsWith("TIME: ")).count())
                .isEqualTo(bytes / 112);
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void anUnknownRecordTypeIsCountedAndNamed() throws IOException {
        Path run = new BuiltRun(folder)
                .task(out -> List.of(5, 6).forEach(time -> out.put(time, 77_777_777, 1)))
                .finish();
        assertThat(Product.run(run, "-o", folder.resolve("a.prv"), "-no-keep-mpits")
                        .assertDone()
                        .err())
                .contains("unknown-record: 2 ", "type 77777777", "the inputs are kept");
    }

    @Test
    void aProgramThatIsGoneGivesOneWarningAndMinusEStandsInForIt() throws IOException {
        Path run = Recordings.unpack("v5-user-api", folder);
        Path found = Product.merge(run, folder.resolve("beside.prv"));
        Path moved = Files.move(run.resolve("user_api"), folder.resolve("renamed"));

        assertThat(Product.run(run, "-o", folder.resolve("gone.prv"))
                        .assertDone()
                        .err())
                .containsOnlyOnce("unresolved-address")
                .contains("user_api was not found");
        assertThat(Prv.read(folder.resolve("gone.prv")).labelled(60_000_019)).containsOnly("End", "??");
        assertThat(Prv.read(found).labelled(60_000_019)).doesNotContain("??");
        Disk.assertSameBytes(Product.merge(run, folder.resolve("given.prv"), "-e", moved), found);
    }
}
