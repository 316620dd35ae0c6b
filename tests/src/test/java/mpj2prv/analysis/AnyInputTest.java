package mpj2prv.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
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

    @Test
    void eachRankReadsItsShareOfARunOrOfPlainText() {
        Path run = Recordings.unpack("v5-halo", folder);
        for (Path input : List.of(run, Product.merge(run, folder.resolve("plain.prv")))) {
            long[] bytes = Pattern.compile("rank \\d: read (\\d+) bytes")
                    .matcher(Product.run("report", input, "-np", 2, "-v")
                            .assertDone()
                            .err())
                    .results()
                    .mapToLong(found -> Long.parseLong(found.group(1)))
                    .toArray();

            assertThat(bytes).hasSize(2);
            assertThat((double) bytes[0] / bytes[1]).isBetween(0.7, 1.4);
        }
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
