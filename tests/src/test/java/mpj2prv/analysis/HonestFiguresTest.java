package mpj2prv.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import mpj2prv.merging.RandomRun;
import mpj2prv.support.Product;
import mpj2prv.support.Recordings;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Traces on which a plain formula would mislead. */
class HonestFiguresTest {
    @TempDir
    Path folder;

    private Path awkward(String archive, String name) {
        return Recordings.unpackAwkward(archive, folder).resolve(name);
    }

    private Path trace(String tasks, String records) throws IOException {
        return Files.writeString(
                folder.resolve("t.prv"), "#Paraver (01/01/2024 at 00:00):1000_ns:1(4):1:" + tasks + ",0\n" + records);
    }

    private static JsonObject efficiency(Path input) {
        return Product.json("report", input).getAsJsonObject("efficiency");
    }

    @Test
    void aWaitInAProbeIsALateSender() {
        JsonObject late = Product.json("report", awkward("probe-wait", "")).getAsJsonObject("lateSenders");

        assertThat(late.get("calls").getAsInt()).isEqualTo(3);
        assertThat(late.get("time").getAsLong()).isCloseTo(600_000_000L, withinPercentage(2));
        assertThat(late.getAsJsonArray("causes")).hasSize(1).first().asString().contains("\"1.2\"");
    }

    @ParameterizedTest
    @ValueSource(strings = {"plain", "early-start"})
    void linesBetweenOpenMpTasksAreNoMessages(String name) {
        JsonObject report = Product.json("report", awkward("omp-task-lines", name));

        assertThat(report.getAsJsonObject("messages").get("count").getAsInt()).isZero();
        assertThat(report.get("notes").toString()).doesNotContain("clocks");
    }

    @Test
    void aThreadDoesNotRunTwiceAtOnce() throws IOException {
        Path trace = awkward("overlapping-states", "twice.prv");
        Product.run("view", trace, "-o", folder.resolve("t.svg")).assertDone();

        assertThat(efficiency(trace).get("parallel").getAsDouble()).isEqualTo(1);
        assertThat(Files.readString(folder.resolve("t.svg"))).contains("Running (100.0%)");
    }

    @Test
    void tasksWithoutStatesHaveNoEfficiency() {
        Path events = awkward("no-states", "events.prv");

        assertThat(efficiency(events).get("parallel").isJsonNull()).isTrue();
        assertThat(Product.run("report", events).assertDone().out()).contains("There is no efficiency");
        assertThat(Product.run("view", events, "-o", folder.resolve("t.svg"))
                        .assertDone()
                        .err())
                .contains("-colour");
        assertThat(efficiency(events.resolveSibling("monitor.prv"))
                        .get("parallel")
                        .getAsDouble())
                .isEqualTo(0.9);
    }

    @Test
    void aTraceWithoutMpiHasNoMpiFactors() {
        assertThat(Product.run("report", awkward("threads-only", "workers.prv"))
                        .assertDone()
                        .out())
                .contains("Load balance")
                .doesNotContain("MPI", "OpenMP");
    }

    @Test
    void inBurstModeAllTimeOutsideMpiIsUseful() {
        JsonObject report = Product.json("report", Recordings.unpack("v5-burst", folder));

        assertThat(report.getAsJsonObject("efficiency").get("parallel").getAsDouble())
                .isCloseTo(0.76, within(0.005));
        assertThat(report.get("idealTime").isJsonNull()).isTrue();
    }

    @Test
    void untracedTimeIsNoLoss() throws IOException {
        Path trace = trace("2(1:1,1:1)", """
                1:1:1:1:1:0:400:1
                1:2:1:2:1:0:200:1
                1:2:1:2:1:200:400:13
                1:1:1:1:1:400:1000:14
                1:2:1:2:1:400:1000:14
                """);

        assertThat(efficiency(trace).get("parallel").getAsDouble()).isEqualTo(0.75);
        assertThat(efficiency(trace).get("communication").getAsDouble()).isEqualTo(1);
    }

    @Test
    void iterationsThatWereNotTracedDoNotMakeASlowOne() throws IOException {
        Path trace = trace("2(1:1,1:1)", """
                1:1:1:1:1:0:1000:1
                1:2:1:2:1:0:250:1
                2:2:1:2:1:0:7:1
                2:2:1:2:1:100:7:2
                2:2:1:2:1:200:7:3
                1:2:1:2:1:250:650:14
                1:2:1:2:1:650:1000:1
                2:2:1:2:1:700:7:8
                2:2:1:2:1:900:7:9
                2:2:1:2:1:1000:7:0
                """);

        for (int ranks : List.of(1, 2)) {
            JsonObject report = Product.json("report", trace, "-marker", 7, "-from", "100ns", "-np", ranks);
            JsonObject iterations = report.getAsJsonObject("iterations");
            assertThat(iterations.get("count").getAsInt()).isEqualTo(4);
            assertThat(iterations.get("slowest").getAsInt()).isEqualTo(4);
            assertThat(iterations.get("mostTime").getAsLong()).isEqualTo(200);
            assertThat(report.get("notes").toString()).contains("off during 1 iteration,", "of the others");
        }
        assertThat(Product.run("report", trace, "-marker", 7, "-from", "200ns", "-to", "700ns")
                        .out())
                .contains("most 500 ns (number 3)", "No other is left");
    }

    @Test
    void aGpuStreamIsNoThreadOfOpenMp() throws IOException {
        Path trace = trace("2(2:1,2:1)", """
                1:1:1:1:1:0:1000:1
                1:3:1:2:1:0:800:1
                1:2:1:1:2:100:200:1
                2:2:1:1:2:100:63000006:3
                2:4:1:2:2:100:63000006:3
                2:3:1:2:1:800:50000002:8
                """);

        assertThat(efficiency(trace).get("parallel").getAsDouble()).isEqualTo(0.9);
        assertThat(Product.run("report", trace).out()).contains("2 GPU streams").doesNotContain("OpenMP");
    }

    @Test
    void aWorkersTimeInMpiIsALossOfMpi() throws IOException {
        String task = """
                1:0:1:T:1:0:1000:1
                1:0:1:T:2:0:600:1
                2:0:1:T:2:600:50000001:1
                1:0:1:T:2:600:1000:4
                2:0:1:T:2:1000:50000001:0
                """;

        JsonObject efficiency = efficiency(trace("2(2:1,2:1)", task.replace("T", "1") + task.replace("T", "2")));

        assertThat(efficiency.getAsJsonObject("mpi").get("parallel").getAsDouble())
                .isEqualTo(0.8);
        assertThat(efficiency.getAsJsonObject("openmp").get("parallel").getAsDouble())
                .isEqualTo(1);
    }

    @Test
    void aFixedWindowGivesNoSpeedUpButIterationsDo() {
        Path fast = awkward("planted", "balanced.prv");
        Path slow = fast.resolveSibling("imbalance.prv");

        assertThat(speedUp(slow, fast, "-from", "500ms", "-to", "900ms").isJsonNull())
                .isTrue();
        assertThat(speedUp(slow, fast, "-iterations", "2-9").getAsDouble()).isCloseTo(100 / 60.0, withinPercentage(2));
    }

    private static JsonElement speedUp(Object... arguments) {
        return Product.json("report", List.of(arguments))
                .getAsJsonArray("traces")
                .get(1)
                .getAsJsonObject()
                .getAsJsonObject("scaling")
                .get("speedup");
    }

    @Test
    void clocksThatDisagreeAreNamedWithTheirEffect() {
        assertThat(Product.json("report", Recordings.unpack("v5-lammps", folder))
                        .get("notes")
                        .toString())
                .contains("by up to 59.1 us", "396 messages", "allow for offsets of up to 70.8 us");
    }

    /** Random records are no legal program, so every way of getting stuck occurs. */
    @Test
    void callsThatDoNotFitTogetherEndTheReplayAndGiveNoIdealTime() throws IOException {
        int refused = 0;
        for (int seed = 1; seed <= 20; seed++) {
            JsonObject report = Product.json("report", new RandomRun(seed).write(folder.resolve("run-" + seed)));
            boolean none = report.get("idealTime").isJsonNull();
            assertThat(report.get("notes").toString().contains("do not fit together"))
                    .isEqualTo(none);
            refused += none ? 1 : 0;
        }
        assertThat(refused).isPositive();
    }
}
