package mpj2prv.safety;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import mpj2prv.internal.runtime.os.Folders;
import mpj2prv.support.Disk;
import mpj2prv.support.Needs;
import mpj2prv.support.Outcome;
import mpj2prv.support.Product;
import mpj2prv.support.Recordings;
import mpj2prv.support.Started;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Merges that meet at one name, on a file system with slow renames and no locks. MPJ2PRV_RACES sets the pairs. */
class PublishingTest {
    private static final String PAIRS = System.getenv().getOrDefault("MPJ2PRV_RACES", "24");

    @TempDir
    static Path shared;

    static Path library;

    @TempDir
    Path folder;

    @BeforeAll
    static void buildTheSlowFileSystem() {
        library = shared.resolve("slow-rename.so");
        Path source = Product.ROOT.resolve("tests/fixtures/slow-rename.c");
        Started.start(shared, Map.of(), Needs.program("gcc"), "-shared", "-fPIC", source, "-o", library, "-ldl")
                .await()
                .assertDone();
        Product.launch(shared, "-version").assertDone();
    }

    @Test
    void racingPairsLoseAndMixNothing() throws IOException {
        Started race = Started.start(
                folder,
                Map.of("LD_PRELOAD", library.toString(), "RENAME_MICROSECONDS", "20000"),
                Path.of(System.getProperty("java.home"), "bin", "java"),
                "-Dproject.root=" + Product.ROOT,
                "-cp",
                System.getProperty("java.class.path"),
                RacingMerges.class.getName(),
                folder,
                PAIRS);
        race.process().onExit().join();
        assertThat(race.await().assertDone().out()).isEqualTo("0 faults in " + PAIRS + " pairs\n");
    }

    private Started stoppedAt(int rename, Path run, Path trace) {
        Started merge = Started.start(
                folder,
                Map.of("LD_PRELOAD", library.toString(), "STOP_AT_RENAME", "" + rename),
                Product.LAUNCHER,
                run,
                "-o",
                trace);
        merge.awaitThat(() -> isStopped(merge.process().pid()));
        return merge;
    }

    private static boolean isStopped(long pid) {
        try {
            return Files.readString(Path.of("/proc/" + pid + "/stat")).contains(") T ");
        } catch (IOException e) {
            return false;
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8, 9})
    void aMergeKilledAtAnyRenameMixesNothingAndTheNextPutsTheEarlierTraceBack(int rename) throws IOException {
        Path output = folder.resolve("output");
        Path trace = Product.merge(RacingMerges.run(folder, 1), output.resolve("out.prv"));
        try (Started merge = stoppedAt(rename, RacingMerges.run(folder, 2), trace)) {
            merge.process().destroyForcibly().onExit().join();
        }
        long expected = rename == 9 ? 2 : 1;
        assertThat(Files.exists(trace) ? RacingMerges.markOf(trace) : expected).isEqualTo(expected);

        Product.merge(RacingMerges.run(folder, 3), output.resolve("other.prv"));
        Product.run(RacingMerges.run(folder, 3), "-o", trace, "-no-trace-overwrite")
                .assertDone();

        assertThat(RacingMerges.markOf(trace)).isEqualTo(expected);
        assertThat(RacingMerges.markOf(output.resolve("out.0001.prv"))).isEqualTo(3);
        assertThat(Folders.names(output)).noneMatch(name -> name.startsWith("."));
    }

    @Test
    void aLivingMergeOnAnotherNodeKeepsItsFolderThoughNoLockShowsIt() throws IOException {
        Path output = folder.resolve("output");
        Path trace = output.resolve("out.prv");
        try (Started merge = stoppedAt(1, RacingMerges.run(folder, 1), trace)) {
            Map<String, String> staged = Disk.snapshot(output);
            List<Object> elsewhere = List.of(
                    Needs.privateNetwork(),
                    Product.LAUNCHER,
                    RacingMerges.run(folder, 2),
                    "-o",
                    trace,
                    "-no-keep-mpits");

            assertThat(Started.start(folder, Map.of(), elsewhere)
                            .await()
                            .assertDone()
                            .err())
                    .contains("the inputs are kept", "another merge");
            assertThat(Disk.snapshot(output)).containsAllEntriesOf(staged);

            merge.process().destroyForcibly().onExit().join();
            Started.start(output, Map.of(), "find", ".", "-exec", "touch", "-d", "1 hour ago", "{}", "+")
                    .await()
                    .assertDone();
            Started.start(folder, Map.of(), elsewhere).await().assertDone();
        }
        assertThat(Folders.names(output)).containsExactly("out.pcf", "out.prv", "out.row");
    }

    @Test
    void statisticsThatFailAtTheEndCostNoTrace() throws IOException {
        Path trace = folder.resolve("out.prv");
        Outcome outcome = Product.run(RacingMerges.run(folder, 1), "-o", trace, "-stats", "/dev/full");

        assertThat(outcome.assertDone().err()).contains("warning: /dev/full", "No space left");
        assertThat(RacingMerges.markOf(trace)).isEqualTo(1);
    }

    @Test
    void aViewThatIsKilledWhileItServesLeavesNothing() throws IOException {
        Path temporary = Files.createDirectory(folder.resolve("tmp"));
        Map<String, String> environment = Map.of("TMPDIR", temporary.toString());
        Path run = RacingMerges.run(folder, 1);
        try (Started view = Started.start(folder, environment, Product.LAUNCHER, "view", run)) {
            view.awaitThat(() -> view.out().contains("http"));
            view.process().destroyForcibly().onExit().join();
        }

        assertThat(temporary).isEmptyDirectory();
    }

    @Test
    void whatAViewLeavesThatIsKilledWhileItBuildsIsClearedByTheNextCommand() throws IOException {
        Path temporary = Files.createDirectory(folder.resolve("tmp"));
        Map<String, String> environment = Map.of("TMPDIR", temporary.toString());
        Path run = Recordings.unpack("v5-lammps", folder);
        // Interpreted, the building lasts long enough to be caught.
        Map<String, String> slow = Map.of("TMPDIR", temporary.toString(), "MPJ2PRV_JAVA_OPTIONS", "-Xint");
        try (Started view = Started.start(folder, slow, Product.LAUNCHER, "view", run)) {
            view.awaitThat(() -> Arrays.stream(temporary.toFile().list()).anyMatch(name -> name.contains("partial")));
            view.process().destroyForcibly().onExit().join();
        }
        assertThat(temporary).isNotEmptyDirectory();

        Product.runWith(environment, "inspect", run).assertDone();
        assertThat(temporary).isEmptyDirectory();
    }

    @Test
    void viewChecksItsOutputBeforeItBuildsTheIndex() throws IOException {
        Path trace = Product.merge(RacingMerges.run(folder, 1), folder.resolve("out.prv"));

        Product.run("view", trace, "-o", folder.resolve("absent/a.svg")).assertFailed(1, "absent/a.svg");
        assertThat(folder.resolve("out.prv.index")).doesNotExist();
    }
}
