package mpj2prv.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import mpj2prv.benchmarks.Workload;
import mpj2prv.support.Disk;
import mpj2prv.support.Product;
import mpj2prv.support.Prv;
import mpj2prv.support.Recordings;
import org.assertj.core.data.Percentage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class RepairTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"STENCIL,200", "STENCIL,-500", "ALLTOALL,300", "WORKERS,400", "SKEWED,1000"})
    void aKnownDriftIsRecovered(Workload.Pattern pattern, int drift) throws IOException {
        Workload workload = new Workload().tasks(8).steps(1_000);
        workload.pattern = pattern;
        workload.tasksPerNode = 2;
        workload.drift = drift;
        Path stats = folder.resolve("stats.json");
        assertThat(repair(List.of(workload.generate(folder.resolve("run"))), "-stats", stats))
                .isPositive();

        List<Double> found = JsonParser.parseString(Files.readString(stats))
                .getAsJsonObject()
                .getAsJsonObject("clocks")
                .getAsJsonObject("nodes")
                .asMap()
                .values()
                .stream()
                .map(node -> node.getAsJsonObject().get("driftPpm").getAsDouble())
                .toList();
        assertThat(found).hasSize(4);
        for (int node = 1; node < found.size(); node++) {
            assertThat(found.get(node)).isCloseTo(node * drift, Percentage.withPercentage(5));
        }
    }

    @ParameterizedTest
    @MethodSource("mpj2prv.support.Recordings#names")
    void aRecordedRunIsRepairedOrUnchanged(String name) throws IOException {
        repair(Recordings.arguments(Recordings.unpack(name, folder), "default"));
    }

    @Test
    void aMergeCountsBackwardMessagesAndNamesTheOption() {
        Path run = Recordings.unpack("v5-lammps", folder);
        assertThat(Product.run(run, "-o", folder.resolve("out.prv"))
                        .assertDone()
                        .err())
                .contains("396", "-repair-clocks");
    }

    /** Returns how many messages ran backwards before. */
    private long repair(List<?> input, Object... options) throws IOException {
        Path plain = folder.resolve("plain.prv");
        Path repaired = folder.resolve("repaired.prv");
        Product.run(input, "-o", plain).assertDone();
        Product.run(input, "-repair-clocks", List.of(options), "-o", repaired).assertDone();
        Product.run("check", "-strict", repaired).assertDone();
        Prv before = Prv.read(plain);
        Prv after = Prv.read(repaired);
        assertThat(backward(after)).isZero();
        Prv.assertSame(withoutTimes(after), withoutTimes(before));
        assertThat(eventOrder(after)).isEqualTo(eventOrder(before));
        if (backward(before) == 0) {
            Disk.assertSameBytes(repaired, plain);
        }
        return backward(before);
    }

    private static long backward(Prv trace) {
        return trace.messages().stream()
                .filter(message -> message.physicalReceive() < message.logicalSend())
                .count();
    }

    private static List<String> withoutTimes(Prv trace) {
        return trace.messages().stream()
                .map(message ->
                        message.sender() + " " + message.receiver() + " " + message.size() + " " + message.tag())
                .toList();
    }

    private static Map<String, List<String>> eventOrder(Prv trace) {
        return trace.events().stream()
                .collect(Collectors.groupingBy(
                        Prv.Event::row,
                        Collectors.mapping(event -> event.type() + "=" + event.value(), Collectors.toList())));
    }
}
