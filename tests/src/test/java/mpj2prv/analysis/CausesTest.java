package mpj2prv.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import mpj2prv.benchmarks.Workload;
import mpj2prv.support.Product;
import mpj2prv.support.Prv;
import mpj2prv.support.Recordings;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The replay, the waits, the iterations and the findings, on recordings whose right figures are known. */
class CausesTest {
    @TempDir
    Path folder;

    private Path planted(String name) {
        return Recordings.unpackAwkward("planted", folder).resolve(name + ".prv");
    }

    private static JsonObject firstFinding(JsonObject report) {
        return report.getAsJsonArray("findings").get(0).getAsJsonObject();
    }

    /** The figures are those of Dimemas 5.5.0, which replays v5-p2p only with two of its calls relabelled. */
    @ParameterizedTest
    @CsvSource({
        "v5-halo, 74015921, 0.9261, 0.7641",
        "v5-walls, 281701081, 0.9837, 0.9737",
        "v5-lammps, 579614995, 0.9736, 0.4958",
        "v5-p2p, 23840816, 0.9850, 0.5046"
    })
    void theIdealNetworkIsThatOfDimemas(String name, long ideal, double serialisation, double transfer) {
        JsonObject report = Product.json("report", Recordings.unpack(name, folder), "-dimemas-rules");
        JsonObject efficiency = report.getAsJsonObject("efficiency");
        assertThat(report.get("idealTime").getAsLong()).isEqualTo(ideal);
        assertThat(efficiency.get("serialisation").getAsDouble()).isCloseTo(serialisation, within(1e-4));
        assertThat(efficiency.get("transfer").getAsDouble()).isCloseTo(transfer, within(1e-4));
    }

    @Test
    void aRunWithIntercommunicatorsIsReplayedToo() {
        JsonObject report = Product.json("report", Recordings.unpack("v5-communicators", folder));

        assertThat(report.get("idealTime").getAsLong())
                .isStrictlyBetween(
                        report.getAsJsonObject("useful").get("most").getAsLong(),
                        report.get("elapsed").getAsLong());
    }

    /** Task 1 sends at 100 and then works 300. Task 2 posts its receive only at 500. */
    @ParameterizedTest
    @CsvSource({"32767, 500", "32768, 800"})
    void inDimemasOnlyALargeSendWaitsForItsReceive(int bytes, long ideal) throws IOException {
        Path trace = Files.writeString(folder.resolve("t.prv"), """
                #Paraver (01/01/2024 at 00:00):900_ns:1(2):1:2(1:1,1:1),0
                1:1:1:1:1:0:100:1
                1:2:1:2:1:0:500:1
                2:1:1:1:1:100:50000001:1
                3:1:1:1:1:100:600:2:1:2:1:500:620:%d:0
                2:2:1:2:1:500:50000001:2
                2:1:1:1:1:600:50000001:0
                1:1:1:1:1:600:900:1
                2:2:1:2:1:620:50000001:0
                """.formatted(bytes));

        JsonObject report = Product.json("report", trace, "-dimemas-rules");

        assertThat(report.get("idealTime").getAsLong()).isEqualTo(ideal);
        assertThat(Product.json("report", trace).get("idealTime").getAsLong())
                .as("where a send that did wait always depends on the receive")
                .isEqualTo(800);
        assertThat(report.getAsJsonObject("criticalPath").get("tasks").toString())
                .containsSubsequence("1.2\",\"time\":500", "1.1\",\"time\":400");
    }

    @ParameterizedTest
    @CsvSource({
        "imbalance, imbalance, 1.3, refine, 400",
        "probe, lateSender, 1.2, assemble, 400",
        "pipeline, pipeline, 1.1, sweep, 1200",
        "root, lateRoot, 1.4, read_input, 400",
        "slow, slowIteration, 1.2, checkpoint, 400",
        "serial, serialPart, 1.2, reorder, 400"
    })
    void theFirstFindingNamesThePlantedCause(
            String name, String kind, String task, String function, long milliseconds) {
        Path trace = planted(name);
        JsonObject finding = firstFinding(Product.json("report", trace));

        assertThat(finding.get("kind").getAsString()).isEqualTo(kind);
        assertThat(finding.get("task").getAsString()).isEqualTo(task);
        assertThat(finding.get("function").getAsString()).isEqualTo(function);
        assertThat(finding.get("text").getAsString()).contains(task, function);
        assertThat(finding.get("delay").getAsLong()).isCloseTo(milliseconds * 1_000_000, withinPercentage(2));
        List<String> view = Product.run("report", trace)
                .out()
                .lines()
                .filter(line -> line.startsWith("   mpj2prv view"))
                .map(line -> List.of(line.strip().split(" ")))
                .findFirst()
                .orElseThrow();
        Product.run(view.subList(1, view.size()), "-o", folder.resolve("t.svg")).assertDone();
    }

    @Test
    void aBalancedRunHasNoFindingAndItsReportFitsAScreen() {
        assertThat(Product.run("report", planted("balanced")).assertDone().out())
                .contains("No finding")
                .satisfies(text -> assertThat(text.lines().count()).isLessThan(45));
    }

    @Test
    void theOthersWaitAtTheCollectiveAndThePathRunsThroughTheLateTask() {
        JsonObject report = Product.json("report", planted("imbalance"), "-iterations", "3-7");

        JsonObject waits = report.getAsJsonObject("collectiveWaits");
        JsonObject cause = waits.getAsJsonArray("causes").get(0).getAsJsonObject();
        JsonObject path = report.getAsJsonObject("criticalPath");
        assertThat(waits.get("calls").getAsInt()).isEqualTo(15);
        assertThat(waits.get("time").getAsLong()).isCloseTo(600_000_000L, withinPercentage(2));
        assertThat(cause.get("site").getAsString()).isEqualTo("MPI_Allreduce in step (planted.c:49)");
        assertThat(path.get("time")).isEqualTo(report.get("elapsed"));
        assertThat(path.getAsJsonArray("tasks").get(0).toString()).contains("1.3");
        assertThat(path.getAsJsonArray("code").get(1).toString()).contains("refine");
    }

    @ParameterizedTest
    @CsvSource({"v5-halo, 20", "v5-walls, 10", "v5-callers, 10", "v5-lammps, 61"})
    void iterationsAreFoundFromTheCalls(String name, int count) {
        assertThat(Product.json("report", Recordings.unpack(name, folder))
                        .getAsJsonObject("iterations")
                        .get("count")
                        .getAsInt())
                .isEqualTo(count);
    }

    @Test
    void iterationsNarrowAMergeOfARunAndOfItsTrace() throws IOException {
        Path run = new Workload().tasks(4).steps(20).generate(folder.resolve("run"));
        Path whole = Product.merge(run, folder.resolve("whole.prv"));
        Object three = List.of("-marker", 1000, "-iterations", "10-12");

        Path part = Product.merge(run, folder.resolve("part.prv"), three, "-np", 2);

        assertThat(Prv.read(part).events())
                .filteredOn(event -> event.type() == 1000 && event.row().equals("1.1.1") && event.value() > 0)
                .extracting(Prv.Event::value)
                .containsExactly(10L, 11L, 12L);
        Product.run("diff", part, Product.merge(whole, folder.resolve("of-trace.prv"), three))
                .assertDone();
        assertThat(Product.json("report", part).get("idealTime").isJsonNull()).isFalse();
        Product.run(run, "-iterations", "19-21", "-o", part).assertFailed(1, "only 20 iterations");
    }

    @Test
    void compareFindsTheFunctionThatWasAdded() {
        JsonObject tables = Product.json("compare", planted("balanced"), planted("imbalance"))
                .getAsJsonObject("tables");

        JsonObject first = tables.getAsJsonArray("function").get(0).getAsJsonObject();
        assertThat(first.get("name").getAsString()).isEqualTo("refine");
        assertThat(first.get("difference").getAsLong()).isCloseTo(100_000_000L, withinPercentage(2));
        assertThat(tables.getAsJsonArray("call").get(0).toString()).contains("MPI_Allreduce");
    }
}
