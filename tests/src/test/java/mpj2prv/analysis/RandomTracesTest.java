package mpj2prv.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import mpj2prv.analysis.UntidyTrace.Times;
import mpj2prv.exporting.Readers;
import mpj2prv.support.Product;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The report, the legend, Parquet and Perfetto all give the times of a plain model, on a whole trace and on its cuts.
 */
class RandomTracesTest {
    private static final Pattern LEGEND_ENTRY = Pattern.compile(">(\\w+) \\(([\\d.]+)%\\)<");

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6})
    void everyConsumerAgreesWithTheModel(int seed) throws IOException {
        Random random = new Random(seed);
        UntidyTrace model = new UntidyTrace(random);
        Path trace = model.write(folder);
        int from = 1 + random.nextInt(UntidyTrace.END / 2);
        int to = from + 100 + random.nextInt(UntidyTrace.END / 3);
        List<Object> ranks = List.of("-np", 1 + seed % 3);
        List<Object> span = List.of("-from", from + "ns", "-to", to + "ns", ranks);

        assertAgree(model.times(0, UntidyTrace.END), trace, ranks);
        assertAgree(model.times(from, to), trace, span);
        assertAgree(model.times(from, to), Product.merge(trace, folder.resolve("cut.prv"), span), ranks);
    }

    private void assertAgree(Times right, Path trace, List<Object> options) throws IOException {
        JsonObject report = Product.json("report", trace, "-by", "function", options);
        JsonArray functions = report.getAsJsonObject("tables").getAsJsonArray("function");
        assertThat(byName(report.getAsJsonArray("states"), "time")).isEqualTo(right.states());
        assertThat(byName(report.getAsJsonArray("calls"), "time")).isEqualTo(right.mpiCalls());
        assertThat(byName(functions, "exclusive")).containsAllEntriesOf(right.innermostFunctions());

        assertLegend(right.states(), right.total(), trace, "state", options);
        assertLegend(right.mpiCalls(), right.total(), trace, "mpi", options);
        assertLegend(right.innermostFunctions(), right.total(), trace, "function", options);

        Path tables = Readers.export(trace, folder.resolve("t.parquet"), options);
        String ofTable = "select name, sum(end_ns - begin_ns) from %s group by all";
        assertThat(sums(Readers.duckDb(tables, ofTable.formatted("states")))).isEqualTo(right.states());
        assertThat(sums(Readers.duckDb(tables, ofTable.formatted("calls where kind = 'mpi'"))))
                .isEqualTo(right.mpiCalls());
        assertThat(sums(Readers.duckDb(tables, ofTable.formatted("calls where kind = 'function'"))))
                .isEqualTo(right.openFunctions());

        String ofCategory = "select name, sum(dur) from slice where category = '%s' group by 1";
        assertThat(Readers.perfetto(
                        Readers.export(trace, folder.resolve("t.pftrace"), options),
                        ofCategory.formatted("state"),
                        ofCategory.formatted("mpi"),
                        ofCategory.formatted("function")))
                .map(RandomTracesTest::sums)
                .containsExactly(right.states(), right.mpiCalls(), right.openFunctions());
    }

    private void assertLegend(Map<String, Long> right, long total, Path trace, String colouring, List<Object> options)
            throws IOException {
        Path figure = folder.resolve("t.svg");
        Product.run("view", trace, "-colour", colouring, "-o", figure, options).assertDone();
        Map<String, Double> shown = LEGEND_ENTRY
                .matcher(Files.readString(figure))
                .results()
                .collect(Collectors.toMap(entry -> entry.group(1), entry -> Double.valueOf(entry.group(2))));
        right.forEach((name, time) -> assertThat(shown.getOrDefault(name, 0.0))
                .as("%s in the legend %s", name, shown)
                .isCloseTo(100.0 * time / total, Offset.offset(0.1)));
    }

    private static Map<String, Long> byName(JsonArray rows, String field) {
        return sums(rows.asList().stream()
                .map(JsonElement::getAsJsonObject)
                .map(row ->
                        List.of(row.get("name").getAsString(), row.get(field).getAsString()))
                .toList());
    }

    /** A call that begins just where a cut ends has no length, and the model does not know it. */
    private static Map<String, Long> sums(List<List<String>> rows) {
        Map<String, Long> sums = new HashMap<>();
        rows.forEach(row -> sums.put(row.get(0), Long.valueOf(row.get(1))));
        sums.values().removeIf(time -> time == 0);
        return sums;
    }
}
