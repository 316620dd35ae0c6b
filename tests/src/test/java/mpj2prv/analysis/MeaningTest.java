package mpj2prv.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import mpj2prv.exporting.Readers;
import mpj2prv.support.Product;
import mpj2prv.support.Prv;
import mpj2prv.support.Recordings;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A trace has one meaning, whichever command reads it. */
class MeaningTest {
    private static final String FUNCTION = "60000019";

    @TempDir
    Path folder;

    /** One thread. Each record is the rest of a state's line after 1, or of an event's after 2. */
    private Path trace(long end, String... records) throws IOException {
        StringBuilder text = new StringBuilder("#Paraver (01/01/2024 at 00:00):" + end + "_ns:1(1):1:1(1:1),0\n");
        for (String record : records) {
            text.append(record.charAt(0))
                    .append(":1:1:1:1:")
                    .append(record.substring(2))
                    .append('\n');
        }
        return Files.writeString(folder.resolve("t.prv"), text);
    }

    private static Map<String, Long> byName(JsonArray rows, String field) {
        return rows.asList().stream()
                .map(JsonElement::getAsJsonObject)
                .collect(Collectors.toMap(
                        row -> row.get("name").getAsString(),
                        row -> row.get(field).getAsLong()));
    }

    private static Map<String, Long> exclusiveTimes(Path trace) {
        return byName(
                Product.json("report", trace, "-by", "function")
                        .getAsJsonObject("tables")
                        .getAsJsonArray("function"),
                "exclusive");
    }

    private static double efficiency(JsonObject report, String name) {
        return report.getAsJsonObject("efficiency").get(name).getAsDouble();
    }

    private String figure(Path trace, String colouring) throws IOException {
        Product.run("view", trace, "-colour", colouring, "-o", folder.resolve("a.svg"))
                .assertDone();
        return Files.readString(folder.resolve("a.svg"));
    }

    @Test
    void linesOutOfOrderGiveOneAnswerEverywhere() throws IOException {
        Path trace = trace(100, "1 0:100:1", "2 90:7:1", "2 50:50000001:0", "2 10:50000001:1");

        assertThat(byName(Product.json("report", trace).getAsJsonArray("calls"), "time")
                        .values())
                .containsExactly(40L);
        assertThat(figure(trace, "mpi")).contains("40.0%");
        assertThat(Readers.duckDb(
                        Readers.export(trace, folder.resolve("t.parquet")), "select begin_ns, end_ns from calls"))
                .containsExactly(List.of("10", "50"));
    }

    @Test
    void aSecondEntryEndsAnMpiCallInACutToo() throws IOException {
        Path trace = trace(100, "1 0:100:1", "2 10:50000001:1", "2 20:50000001:2", "2 30:50000001:0", "2 90:1000:1");

        assertThat(Product.merge(trace, folder.resolve("cut.prv"), "-from", "40ns"))
                .content()
                .doesNotContain("50000001");
    }

    private Path recursion(int entries, int exits) throws IOException {
        List<String> records = new ArrayList<>(List.of("1 0:20000:1"));
        for (int i = 0; i < entries + exits; i++) {
            records.add("2 " + i + ":" + FUNCTION + ":" + (i == 0 ? 1 : i < entries ? 2 : 0));
        }
        records.add("2 20000:7:1");
        return trace(20_000, records.toArray(String[]::new));
    }

    @Test
    void aCutOpensAllOfADeepRecursionAgain() throws IOException {
        Path cut = Product.merge(recursion(2000, 1100), folder.resolve("cut.prv"), "-from", "4000ns");

        assertThat(Prv.read(cut).events())
                .filteredOn(event -> event.time() == 0)
                .hasSize(900);
        assertThat(exclusiveTimes(cut)).containsEntry("2", 16_000L);
    }

    @Test
    void theReportAndTheLegendAgreeAtDepth5000() throws IOException {
        Path trace = recursion(5000, 4999);

        assertThat(exclusiveTimes(trace)).containsEntry("1", 10_003L).containsEntry("2", 9_997L);
        assertThat(figure(trace, "function").split("50\\.0%", -1)).hasSize(3);
    }

    @Test
    void callsPastTheDepthLimitAreRefusedByEveryCommandWithTheRemedy() throws IOException {
        Path trace = trace(
                200_000,
                IntStream.rangeClosed(0, 100_000)
                        .mapToObj(i -> "2 " + i + ":" + FUNCTION + ":1")
                        .toArray(String[]::new));

        for (List<?> command : List.of(
                List.of("report", trace),
                List.of("view", trace, "-o", folder.resolve("a.svg")),
                List.of(trace, "-from", "1ns", "-o", folder.resolve("a.prv")),
                List.of(trace, "-o", folder.resolve("a.parquet")))) {
            Product.run(command).assertFailed(1, "limit of 100000", "-drop " + FUNCTION);
        }
        Product.run("report", trace, "-drop", FUNCTION).assertDone();
    }

    @Test
    void statesThatOverlapCountOnceAndACopyKeepsThemAsTheyAre() throws IOException {
        Path trace = trace(100, "1 0:60:3", "1 30:90:3", "1 40:50:12", "2 100:7:1");
        JsonObject report = Product.json("report", trace);

        assertThat(byName(report.getAsJsonArray("states"), "time"))
                .isEqualTo(Map.of("Waiting a message", 80L, "I/O", 10L, "Idle", 10L));
        assertThat(report.get("notes").toString()).contains("2 states");
        assertThat(figure(trace, "state")).contains("80.0%");
        Product.run("diff", trace, Product.merge(trace, folder.resolve("copy.prv")))
                .assertDone();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "v5-user-api | -between 1000=1,1000=2 | -drop 1000",
                "v5-user-api | -iterations 2-3 -marker 1000 | -drop 1000",
                "v5-lammps | -iterations 2-3 | -no-messages"
            })
    void aFilterNeverChangesTheTimeThatIsChosen(String name, String span, String filter) throws IOException {
        List<Object> input = List.of(Recordings.unpack(name, folder), List.of(span.split(" ")));
        JsonObject plain = Product.json("report", input);
        JsonObject filtered = Product.json("report", input, List.of(filter.split(" ")));
        Product.run(input, List.of(filter.split(" ")), "-o", folder.resolve("cut.prv"))
                .assertDone();

        assertThat(List.of(filtered.get("from"), filtered.get("to")))
                .containsExactly(plain.get("from"), plain.get("to"));
        assertThat(folder.resolve("cut.prv")).content().contains("):" + plain.get("elapsed") + "_ns:");
    }

    @Test
    void repairingATraceIsRepairingItsRun() throws IOException {
        Path run = Recordings.unpack("v5-callers", folder);
        Path ofRun = Product.merge(run, folder.resolve("b.prv"), "-repair-clocks");
        Path ofTrace =
                Product.merge(Product.merge(run, folder.resolve("t.prv")), folder.resolve("a.prv"), "-repair-clocks");

        Product.run("diff", ofTrace, ofRun).assertDone();
        assertThat(ofTrace).content().containsPattern("\n1:\\d+:1:3:1:0:2582934:2\n");
    }

    @Test
    void idsWithOneLabelAreOneSite() {
        Path run = Recordings.unpack("v5-callers", folder);
        JsonObject ours = Product.json("report", run, "-by", "caller");
        JsonObject theirs = Product.json("report", run.resolve("expected/default.prv"), "-by", "caller");

        assertThat(byName(theirs.getAsJsonObject("tables").getAsJsonArray("caller"), "count"))
                .hasSize(10)
                .isEqualTo(byName(ours.getAsJsonObject("tables").getAsJsonArray("caller"), "count"));
        assertThat(theirs.get("collectiveWaits")).isEqualTo(ours.get("collectiveWaits"));
    }

    @Test
    void aRunningTotalHasNoRate() {
        Path trace =
                Product.merge(Recordings.unpack("v5-counters", folder), folder.resolve("d.prv"), "-absolute-counters");

        Product.run("view", trace, "-colour", "44838979/s", "-o", folder.resolve("a.svg"))
                .assertDone();
        Product.run("view", trace, "-colour", "45838979", "-o", folder.resolve("a.svg"))
                .assertDone();
        Product.run("view", trace, "-colour", "45838979/s", "-o", folder.resolve("a.svg"))
                .assertFailed(2, "45838979/s");
    }

    @ParameterizedTest
    @CsvSource({
        "circular-threads, ring, 0.966, 0.001, at the edges",
        "cutter-window, cut, 0.9, 0.04, at the edges",
        "cutter-window, size-limit, 0.9, 0.01, at the edges",
        "never-created, flat, 0.82, 0.01, 6 threads that the program never created"
    })
    void onlyObservedTimeOfThreadsThatExistCounts(String name, String file, double right, double margin, String note) {
        JsonObject report =
                Product.json("report", Recordings.unpackAwkward(name, folder).resolve(file + ".prv"));

        assertThat(efficiency(report, "parallel")).isCloseTo(right, Offset.offset(margin));
        assertThat(report.get("notes").toString()).contains(note);
    }

    @Test
    void aTraceThatWasCutShortEndsAtItsLastRecord() throws IOException {
        Path trace = trace(1000, "1 0:80:1", "1 80:100:3", "2 80:50000001:2");
        JsonObject report = Product.json("report", trace);

        assertThat(efficiency(report, "parallel")).isEqualTo(0.8);
        assertThat(byName(report.getAsJsonArray("calls"), "time").values()).containsExactly(20L);
    }

    @Test
    void thePartBetweenTwoSwitchesOfTheTracerIsReplayed() {
        Path trace = Recordings.unpackAwkward("traced-part", folder).resolve("steps.prv");
        JsonObject report = Product.json("report", trace, "-between", "40000012=1,40000012=0");

        assertThat(efficiency(report, "transfer")).isGreaterThan(0.95);
        assertThat(efficiency(report, "serialisation")).isGreaterThan(0.95);
        assertThat(report.get("criticalPath").isJsonObject()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"uuid", "numbered"})
    void aStreamIsKnownByItsRowOnceACutHasTakenItsEvents(String rows) {
        Path trace = Recordings.unpackAwkward("gpu-uuid-rows", folder).resolve(rows + ".prv");
        Product.run(trace, "-from", "8500us", "-to", "14ms", "-o", folder.resolve("c.prv"))
                .assertDone();

        assertThat(efficiency(Product.json("report", folder.resolve("c.prv")), "parallel"))
                .isCloseTo(0.727, Offset.offset(0.001));
    }

    @Test
    void aFileIsParsedOnceWhateverIsAskedOfIt() throws IOException {
        Path trace = Product.merge(Recordings.unpack("v5-lammps", folder), folder.resolve("t.prv"));

        String said = Product.run(
                        trace, "-iterations", "2-3", "-repair-clocks", "-o", folder.resolve("x.parquet"), "-v")
                .assertDone()
                .err();

        assertThat(said).containsOnlyOnce("parse: ");
        assertThat(Long.parseLong(said.replaceAll("(?s).*read (\\d+) bytes.*", "$1")))
                .isBetween(Files.size(trace) * 9 / 10, Files.size(trace));
    }

    @Test
    void aReportWithoutTablesReadsTheSameAsOneWithThem() {
        Path trace = Product.merge(Recordings.unpack("v5-counters", folder), folder.resolve("t.prv"));
        JsonObject full = Product.json("report", trace, "-by", "call");
        full.add("tables", new JsonObject());
        assertThat(Product.json("report", trace)).isEqualTo(full);
    }

    @Test
    void valuesThatDifferOnEveryThreadShareALineBeforeTheyFillTheMemory() throws IOException {
        int tasks = 100;
        StringBuilder text = new StringBuilder("#Paraver (01/01/2024 at 00:00):999_ns:0:1:" + tasks + "("
                + String.join(",", Collections.nCopies(tasks, "1:1")) + "),0\n");
        for (int call = 0; call < 1000 * tasks; call++) {
            text.append("2:0:1:%d:1:%d:7:%d\n".formatted(call % tasks + 1, call / tasks, 5000 + call));
        }
        Map<String, Long> times = byName(
                Product.json("report", Files.writeString(folder.resolve("t.prv"), text), "-by", "7")
                        .getAsJsonObject("tables")
                        .getAsJsonArray("7"),
                "exclusive");
        assertThat(times).hasSize(516 * tasks + 1).containsEntry("other values", 483L * tasks);
    }
}
