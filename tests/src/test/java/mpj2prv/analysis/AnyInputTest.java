package mpj2prv.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;
import mpj2prv.support.Outcome;
import mpj2prv.support.Product;
import mpj2prv.support.Prv;
import mpj2prv.support.Recordings;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What follows a merge gives one answer, whether it starts from the run or from its trace, on any ranks. */
class AnyInputTest {
    @TempDir
    Path folder;

    private static JsonObject figures(Path input, int ranks, Object... options) {
        JsonObject report = Product.json("report", input, "-np", ranks, List.of(options));
        report.remove("trace");
        return report;
    }

    @ParameterizedTest
    @MethodSource("mpj2prv.support.Recordings#names")
    void theRunAndItsTraceGiveTheSameReportAndTheSameCut(String name) throws IOException {
        Path run = Recordings.unpack(name, folder);
        Path trace = Product.merge(run, folder.resolve("whole.prv"));
        assertThat(figures(run, 1)).isEqualTo(figures(trace, 1));

        long end = Prv.read(trace).endTime();
        Object cut = List.of("-from", end / 10 * 6 + "ns", "-to", end + "ns");
        Product.run(
                        "diff",
                        Product.merge(run, folder.resolve("of-run.prv"), cut),
                        Product.merge(trace, folder.resolve("of-trace.prv"), cut))
                .assertDone();
    }

    @ParameterizedTest
    @ValueSource(strings = {"v5-hybrid", "v5-p2p", "v5-spawn"})
    void ranksAndCompressionChangeNoFigure(String name) {
        Path run = Recordings.unpack(name, folder);
        JsonObject alone = figures(run, 1);

        assertThat(figures(run, 3)).isEqualTo(alone);
        assertThat(figures(Product.merge(run, folder.resolve("plain.prv")), 3)).isEqualTo(alone);
        assertThat(figures(Product.merge(run, folder.resolve("packed.prv.gz")), 3))
                .isEqualTo(alone);
    }

    @Test
    void aCompressedTraceIsFilteredOnRanksAsItsRunIs() {
        Path run = Recordings.unpack("v5-communicators", folder);
        Path trace = Product.merge(run, folder.resolve("whole.prv.gz"));
        Object filter = List.of("-tasks", "2-3", "-drop", "counters", "-repair-clocks");

        Product.run(
                        "diff",
                        Product.merge(run, folder.resolve("of-run.prv"), filter),
                        Product.merge(trace, folder.resolve("of-trace.prv"), filter, "-np", 3))
                .assertDone();
    }

    @Test
    void aCutNeverReplacesTheTraceThatItComesFrom() throws IOException {
        Path trace = Product.merge(Recordings.unpack("v5-halo", folder), folder.resolve("whole.prv"));
        byte[] before = Files.readAllBytes(trace);

        Product.run(trace, "-to", "50ms", "-o", trace).assertFailed(2, "choose another name");

        assertThat(trace).hasBinaryContent(before);
    }

    @ParameterizedTest
    @ValueSource(strings = {"report", "check", "diff", "view"})
    void eachRankReadsItsShare(String command) {
        Path run = Recordings.unpack("v5-lammps", folder);
        Path plain = Product.merge(run, folder.resolve("plain.prv"));
        Path packed = Product.merge(run, folder.resolve("packed.prv.gz"), "-np", 4);
        for (Path input : List.of(run, plain, packed)) {
            List<Object> more = switch (command) {
                case "diff" -> List.of(input);
                case "view" -> List.of("-o", folder.resolve("figure.svg"));
                default -> List.of();
            };
            long[] bytes = Pattern.compile("rank \\d: read (\\d+) bytes")
                    .matcher(Product.run(command, input, more, "-np", 2, "-v")
                            .assertDone()
                            .err())
                    .results()
                    .mapToLong(found -> Long.parseLong(found.group(1)))
                    .toArray();

            assertThat(bytes).hasSize(command.equals("diff") ? 4 : 2);
            assertThat((double) bytes[0] / bytes[1]).as("%s", input).isBetween(0.6, 1.6);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"v5-hybrid", "v5-p2p"})
    void aFigureIsTheSameFromAnyInputOnAnyRanks(String name) throws IOException {
        Path run = Recordings.unpack(name, folder);
        Path trace = Product.merge(
                run, Files.createDirectory(folder.resolve("merged")).resolve(name + ".prv"));
        Set<String> figures = new HashSet<>();

        for (Path input : List.of(run, trace)) {
            for (int ranks : List.of(1, 3)) {
                Path figure = folder.resolve("figure.svg");
                Product.run("view", input, "-np", ranks, "-colour", "mpi", "-o", figure)
                        .assertDone();
                figures.add(Files.readString(figure).replace(".prv", ""));
                Files.deleteIfExists(Path.of(trace + ".index"));
            }
        }

        assertThat(figures).hasSize(1);
    }

    @Test
    void checkAndDiffNameTheSameLinesOnAnyRanks() throws IOException {
        Path sound = Product.merge(Recordings.unpack("v5-halo", folder), folder.resolve("sound.prv"));
        List<String> lines = new ArrayList<>(Files.readAllLines(sound));
        Random random = new Random(1);
        for (int change = 0; change < 20; change++) {
            lines.add(100 + random.nextInt(lines.size() - 100), lines.get(100 + random.nextInt(lines.size() - 100)));
        }
        Path shuffled = Files.write(folder.resolve("shuffled.prv"), lines);
        lines.set(lines.size() / 3, "no record");
        lines.set(lines.size() - 2, "1:1:1:9:1:0:1:1");
        Path faulty = Files.write(folder.resolve("faulty.prv"), lines);

        Outcome check = Product.run("check", faulty);
        Outcome diff = Product.run("diff", sound, shuffled);

        assertThat(check.out())
                .contains("line " + (lines.size() / 3 + 1) + ": not a record", "not sorted", "NOT valid");
        assertThat(diff.out()).contains("only in B, line ");
        assertThat(Product.run("check", faulty, "-np", 3)).isEqualTo(check);
        assertThat(Product.run("diff", sound, shuffled, "-np", 3)).isEqualTo(diff);
        Product.run("diff", sound, faulty, "-np", 3).assertFailed(1, "faulty.prv, line " + (lines.size() / 3 + 1));
    }

    @Test
    void aRunIsCheckedAndComparedWithoutBeingWritten() throws IOException {
        Path run = Recordings.unpack("v5-halo", folder);
        Path trace = Product.merge(run, folder.resolve("whole.prv"));
        Prv records = Prv.read(trace);
        List<String> lines = new ArrayList<>(Files.readAllLines(trace));
        lines.remove(lines.size() - 1);

        assertThat(Product.run("check", run, "-np", 3).assertDone().out())
                .contains("valid (states " + records.states().size() + ", events "
                        + records.events().size());
        Product.run("diff", run, trace, "-np", 3).assertDone();
        Files.write(trace, lines);
        assertThat(Product.run("diff", run, trace).out()).contains("only in A\n");
        Product.run("diff", run, trace, "-to", "50ms").assertDone();
    }

    @Test
    void inspectCountsTheRecordsOfATrace() throws IOException {
        Path trace = Product.merge(Recordings.unpack("v5-user-api", folder), folder.resolve("whole.prv"));
        Prv records = Prv.read(trace);

        JsonObject found = Product.json("inspect", trace, "-np", 2);

        assertThat(found.get("states").getAsInt()).isEqualTo(records.states().size());
        assertThat(found.get("events").getAsInt()).isEqualTo(records.events().size());
        assertThat(found.get("messages").getAsInt())
                .isEqualTo(records.messages().size());
        assertThat(Product.run("inspect", trace).assertDone().out()).contains("Marker for -between");
    }

    @Test
    void theFunctionsOfTheNewOpenMpBackEndColourATimeline() throws IOException {
        Path figure = folder.resolve("functions.svg");

        Product.run("view", Recordings.unpack("v5-hybrid-new-omp", folder), "-colour", "function", "-o", figure)
                .assertDone();

        assertThat(Files.readString(figure)).contains("main");
    }

    @Test
    void anUncoreCounterIsDrawnBeforeItsReadingAsAnyOtherIs() throws IOException {
        Set<String> figures = new HashSet<>();
        for (String type : List.of("42000050", "46123456")) {
            Path trace = Files.createDirectory(folder.resolve(type)).resolve("t.prv");
            Files.writeString(
                    trace,
                    "#Paraver (01/01/2020 at 00:00):100_ns:0:1:1(1:0)\n"
                            + "2:0:1:1:1:0:T:0\n2:0:1:1:1:20:T:5\n2:0:1:1:1:70:T:900\n".replace("T", type));
            Product.run("view", trace, "-colour", type, "-o", folder.resolve("t.svg"))
                    .assertDone();
            figures.add(Files.readString(folder.resolve("t.svg")).replace(type, ""));
        }

        assertThat(figures).hasSize(1);
    }

    @Test
    void anIndexOfTheFirstFormatIsBuiltAgain() throws IOException {
        Path trace = Product.merge(Recordings.unpack("v5-halo", folder), folder.resolve("whole.prv"));
        Path index = folder.resolve("whole.prv.index");
        Product.run("view", trace, "-o", folder.resolve("first.svg")).assertDone();
        byte[] current = Files.readAllBytes(index);
        byte[] older = current.clone();
        int version = "MPJ2PRVI".length();
        older[version] = 1;
        Files.write(index, older);

        Product.run("view", trace, "-o", folder.resolve("second.svg")).assertDone();

        assertThat(Files.readAllBytes(index)[version])
                .isEqualTo(current[version])
                .isGreaterThan((byte) 1);
        assertThat(folder.resolve("second.svg")).hasSameBinaryContentAs(folder.resolve("first.svg"));
    }
}
