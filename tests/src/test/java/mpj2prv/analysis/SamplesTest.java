package mpj2prv.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import mpj2prv.support.Product;
import mpj2prv.support.Recordings;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The profile of a sampled run. */
class SamplesTest {
    @TempDir
    Path folder;

    private static Map<String, JsonObject> rows(JsonObject report, String table) {
        Map<String, JsonObject> rows = new LinkedHashMap<>();
        report.getAsJsonObject("tables")
                .getAsJsonArray(table)
                .forEach(row -> rows.put(row.getAsJsonObject().get("name").getAsString(), row.getAsJsonObject()));
        return rows;
    }

    private static Map<String, Long> column(JsonObject report, String table, String field) {
        Map<String, Long> values = new LinkedHashMap<>();
        rows(report, table)
                .forEach((name, row) -> values.put(name, row.get(field).getAsLong()));
        return values;
    }

    /** In a step, each task does 6 units of physics and 2 of tidy, and 2 or 8 of chemistry. Three quarters of the kernel are line 5. */
    @Test
    void aRecordedProfileHasTheProgramsProportionsWithinItsErrors() {
        Path run = Recordings.unpackAwkward("hot", folder);
        JsonObject report = Product.json("report", run, "-by", "sample,line,path,30000100");
        double unit = report.getAsJsonObject("focus")
                        .getAsJsonObject("useful")
                        .get("total")
                        .getAsDouble()
                / 26;
        Map<String, JsonObject> lines = rows(report, "line");
        assertThat(lines.keySet()).startsWith("kernel (hot.c:5)", "kernel (hot.c:6)", "tidy (hot.c:10)");
        Map.of("kernel (hot.c:5)", 16.5, "kernel (hot.c:6)", 5.5, "tidy (hot.c:10)", 4.0)
                .forEach((name, units) -> assertThat(
                                lines.get(name).get("exclusive").getAsDouble())
                        .isCloseTo(
                                units * unit,
                                within(lines.get(name).get("error").getAsDouble())));
        assertThat(lines.get("tidy (hot.c:10)").get("error").getAsDouble()).isLessThan(unit);
        assertThat(rows(report, "path").keySet())
                .startsWith("main > step > physics > kernel", "main > step > chemistry > kernel", "main > step > tidy");
        assertThat(rows(report, "sample").keySet())
                .containsExactlyInAnyOrder("main", "step", "physics", "chemistry", "kernel", "tidy");
        assertThat(column(report, "30000100", "exclusive").values())
                .containsExactlyElementsOf(column(report, "line", "exclusive").values().stream()
                        .limit(3)
                        .toList());
        assertThat(Product.json("report", run, "-by", "sample,line,path,30000100", "-np", 3))
                .isEqualTo(report);
    }

    @Test
    void aFindingNamesTheFunctionWithTheExcessAndNotItsCallerOrItsSharedKernel() {
        JsonObject finding = Product.json("report", Recordings.unpackAwkward("hot", folder))
                .getAsJsonArray("findings")
                .get(0)
                .getAsJsonObject();
        assertThat(finding.get("task").getAsString()).isEqualTo("1.2");
        assertThat(finding.get("function").getAsString()).isEqualTo("chemistry");
    }

    /** Task 1 is sampled in walk within itself, in MPI, in a helper thread, and twice in solve. Task 2 has one sample, and task 3 none. */
    private Path built() throws IOException {
        Files.writeString(folder.resolve("t.pcf"), """
                EVENT_TYPE
                0 30000000 Sampled functions
                0 30000001 Sampled functions (depth 1)
                VALUES
                1 main
                2 solve
                3 walk
                4 poll
                5 start_thread
                """);
        return Files.writeString(folder.resolve("t.prv"), """
                #Paraver (01/01/2024 at 00:00):1000_ns:1(3):1:3(1:1,1:1,1:1)
                1:1:1:1:1:0:100:1
                1:2:1:2:1:0:1000:1
                1:3:1:3:1:0:1000:1
                2:1:1:1:1:50:30000000:3:30000001:3
                1:1:1:1:1:100:800:5
                2:1:1:1:1:100:50000002:8
                2:1:1:1:1:400:30000000:4:30000001:1
                2:2:1:2:1:500:30000000:2:30000001:1
                1:1:1:1:1:800:1000:1
                2:1:1:1:1:800:50000002:0
                2:1:1:1:1:820:30000000:4:30000001:5
                2:1:1:1:1:850:30000000:2:30000001:1
                2:1:1:1:1:950:30000001:1:30000000:2
                """);
    }

    @Test
    void aSampleStandsForItsShareOfItsOwnThreadsUsefulTime() throws IOException {
        JsonObject report = Product.json("report", built(), "-by", "sample");
        assertThat(column(report, "sample", "exclusive"))
                .containsExactly(entry("solve", 1_200L), entry("walk", 100L), entry("main", 0L));
        assertThat(column(report, "sample", "inclusive"))
                .containsExactly(entry("solve", 1_200L), entry("walk", 100L), entry("main", 1_200L));
        assertThat(report.get("notes").toString()).contains("among 4 samples", "leaves out 1.00 us");
    }

    @Test
    void aRangeHasOnlyItsOwnSamples() throws IOException {
        assertThat(column(Product.json("report", built(), "-by", "path", "-from", "800ns"), "path", "exclusive"))
                .containsExactly(entry("main > solve", 200L), entry("main", 0L));
    }

    @Test
    void theTablesAreWrittenAsCsvAndReplacedByTheNextReports() throws IOException {
        Path tables = folder.resolve("tables");
        Product.run("report", built(), "-by", "sample", "-csv", tables).assertDone();
        assertThat(tables.resolve("by-sample.csv")).content().contains(",error\nsolve,3,1200,1200,2,200,1000,");
        Product.run("report", built(), "-csv", tables).assertDone();
        assertThat(tables.resolve("by-sample.csv")).doesNotExist();
    }

    @Test
    void aRunWithoutSamplesSaysHowToGetThem() {
        assertThat(Product.run("report", Recordings.unpack("v5-halo", folder), "-by", "line")
                        .assertDone()
                        .out())
                .contains("has no samples", "<sampling>");
    }
}
