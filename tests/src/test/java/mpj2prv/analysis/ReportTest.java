package mpj2prv.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import mpj2prv.support.Product;
import mpj2prv.support.Prv;
import mpj2prv.support.Recordings;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReportTest {
    /** Task 1 works 600 ns and sends; task 2 works 200, waits for it until 700, and works 100 more. */
    private static final String TWO_TASKS = """
            #Paraver (01/01/2024 at 00:00):1000_ns:1(2):1:2(1:1,1:1),0
            1:1:1:1:1:0:600:1
            1:2:1:2:1:0:200:1
            1:2:1:2:1:200:700:3
            2:2:1:2:1:200:50000001:2:42000050:100:42000059:400
            1:1:1:1:1:600:650:4
            2:1:1:1:1:600:50000001:1:42000050:1400:42000059:600
            3:1:1:1:1:600:650:2:1:2:1:200:700:4096:7
            2:1:1:1:1:650:50000001:0
            1:2:1:2:1:700:800:1
            2:2:1:2:1:700:50000001:0
            2:1:1:1:1:1000:40000001:0
            """;
    /** Each task's first thread is outside MPI for 800 and 400 ns; the second threads work half of that. */
    private static final String HYBRID = """
            #Paraver (01/01/2024 at 00:00):1000_ns:1(4):1:2(2:1,2:1),0
            1:1:1:1:1:0:800:1
            1:2:1:1:2:0:400:1
            1:3:1:2:1:0:400:1
            1:4:1:2:2:0:200:1
            1:3:1:2:1:400:1000:13
            2:3:1:2:1:400:50000002:10
            1:1:1:1:1:800:1000:13
            2:1:1:1:1:800:50000002:10
            2:1:1:1:1:1000:50000002:0
            2:3:1:2:1:1000:50000002:0
            """;

    @TempDir
    Path folder;

    private Path trace(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name + ".prv"), text);
    }

    private static void assertFigures(JsonElement report, Map<String, Number> expected) {
        expected.forEach((path, value) -> {
            JsonElement at = report;
            for (String step : path.split("\\.")) {
                at = at.isJsonArray()
                        ? at.getAsJsonArray().get(Integer.parseInt(step))
                        : at.getAsJsonObject().get(step);
            }
            assertThat(at.getAsDouble()).as(path).isCloseTo(value.doubleValue(), Offset.offset(1e-9));
        });
    }

    @Test
    void theFiguresOfAWholeRun() throws IOException {
        JsonObject report = Product.json("report", trace("two", TWO_TASKS));
        assertFigures(
                report,
                Map.of(
                        "efficiency.loadBalance",
                        450.0 / 600,
                        "efficiency.communication",
                        0.6,
                        "efficiency.parallel",
                        0.45,
                        "useful.total",
                        900,
                        "useful.ipc",
                        1.5));
        assertFigures(
                report,
                Map.of(
                        "lateSenders.time",
                        400,
                        "lateSenders.calls",
                        1,
                        "lateReceivers.time",
                        0,
                        "messages.count",
                        1,
                        "messages.heaviestPairs.0.bytes",
                        4096,
                        "calls.0.time",
                        500,
                        "calls.1.time",
                        50));
    }

    @Test
    void aWindowClipsStatesAndCalls() throws IOException {
        JsonObject report = Product.json("report", trace("two", TWO_TASKS), "-from", "100ns", "-to", "0.5us");
        assertFigures(
                report,
                Map.of(
                        "elapsed",
                        400,
                        "efficiency.loadBalance",
                        250.0 / 400,
                        "efficiency.communication",
                        1,
                        "calls.0.time",
                        300,
                        "messages.count",
                        0));
    }

    @Test
    void aSendThatWaitsForItsReceiveIsALateReceiver() throws IOException {
        Path trace = trace("late", """
                #Paraver (01/01/2024 at 00:00):1000_ns:1(2):1:2(1:1,1:1),0
                2:1:1:1:1:100:50000001:1
                3:1:1:1:1:100:500:2:1:2:1:450:520:8:0
                2:2:1:2:1:450:50000001:2
                2:1:1:1:1:500:50000001:0
                2:2:1:2:1:520:50000001:0
                """);
        assertFigures(Product.json("report", trace), Map.of("lateReceivers.time", 350, "lateSenders.time", 0));
    }

    @Test
    void aHybridRunHasBothFactors() throws IOException {
        assertFigures(
                Product.json("report", trace("hybrid", HYBRID)),
                Map.of(
                        "efficiency.parallel",
                        0.45,
                        "efficiency.mpi.parallel",
                        0.6,
                        "efficiency.mpi.loadBalance",
                        0.75,
                        "efficiency.mpi.communication",
                        0.8,
                        "efficiency.openmp.parallel",
                        0.75));
    }

    @Test
    void severalTracesGiveTheScalingTable() throws IOException {
        Path small = trace("small", TWO_TASKS);
        Path large = trace("large", HYBRID);
        assertFigures(
                Product.json("report", small, large, "-strong"),
                Map.of("traces.1.scaling.computation", 0.5, "traces.1.scaling.global", 0.225));
        assertFigures(Product.json("report", small, large, "-weak"), Map.of("traces.1.scaling.computation", 1));
        assertThat(Product.run("report", small, large).assertDone().out())
                .startsWith("Weak scaling")
                .containsPattern("Load balance +75.0% +56.3%");
    }

    @ParameterizedTest
    @ValueSource(strings = {"v5-lammps", "v5-hybrid", "v5-counters"})
    void aFolderItsTraceAndItsGzipAgreeWithPlainSums(String name) throws IOException {
        Path run = Recordings.unpack(name, folder);
        Path plain = Product.merge(run, folder.resolve("out.prv"));
        Map<Integer, Long> expected = Prv.read(plain).states().stream()
                .collect(Collectors.groupingBy(
                        Prv.State::state, Collectors.summingLong(state -> state.end() - state.begin())));
        for (Path input : List.of(run, plain, Product.merge(run, folder.resolve("packed.prv.gz")))) {
            Map<Integer, Long> reported = Product.json("report", input).getAsJsonArray("states").asList().stream()
                    .map(JsonElement::getAsJsonObject)
                    .filter(state -> state.get("state").getAsInt() != 0)
                    .collect(Collectors.toMap(
                            state -> state.get("state").getAsInt(),
                            state -> state.get("time").getAsLong()));
            assertThat(reported).isEqualTo(expected);
        }
    }
}
