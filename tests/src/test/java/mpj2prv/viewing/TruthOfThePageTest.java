package mpj2prv.viewing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import mpj2prv.benchmarks.Workload;
import mpj2prv.support.Outcome;
import mpj2prv.support.Product;
import mpj2prv.support.Prv;
import mpj2prv.support.Recordings;
import mpj2prv.support.Started;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.By;
import org.openqa.selenium.support.ui.Select;

/** What the page shows of whole runs, against what the other commands say of them. */
class TruthOfThePageTest extends InBrowsers {

    @TempDir
    Path folder;

    private URI save(Path input) {
        Path page = folder.resolve("page.html");
        Product.run("view", input, "-o", page).assertDone();
        return page.toUri();
    }

    private static void assertLegendIsThatOf(JsonObject report) {
        double whole =
                report.get("elapsed").getAsDouble() * report.get("threads").getAsInt();
        Map<String, Double> shares = browser.shares();
        assertThat(report.getAsJsonArray("states")).isNotEmpty();
        for (JsonElement each : report.getAsJsonArray("states")) {
            JsonObject state = each.getAsJsonObject();
            String name = state.get("state").getAsInt() == 0
                    ? "Idle (no state)"
                    : state.get("name").getAsString();
            assertThat(shares.getOrDefault(name, 0.0))
                    .as(name)
                    .isCloseTo(100 * state.get("time").getAsDouble() / whole, within(0.11));
        }
    }

    private static void assertSelectionIsThatOf(Object... report) {
        String text = Product.run("report", List.of(report)).assertDone().out();
        List<String> expected = Pattern.compile("^ *(\\w[\\w' ]*?)  +([\\d.]+%|-)( +\\S+){0,2}$", Pattern.MULTILINE)
                .matcher(text.substring(text.indexOf("Parallel efficiency")).split("\n\n", 2)[0])
                .results()
                .map(line -> line.group(1) + " " + line.group(2))
                .toList();
        assertThat(browser.efficiencies())
                .filteredOn(line -> !line.startsWith("Useful IPC"))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"v5-hybrid", "tracing-off"})
    void aSelectionGetsTheReportOfTheCommandLine(String name) throws IOException {
        Path run = name.startsWith("v5")
                ? Recordings.unpack(name, folder)
                : Recordings.unpackAwkward(name, folder).resolve("all");
        long end = Prv.read(Product.merge(run, folder.resolve("whole.prv"))).endTime();
        long from = end / 3;
        try (Pages pages = Pages.of(run, "-np", 2)) {
            for (URI page : pages.both()) {
                browser.open(page + "#tasks=1-2&selected=" + from + "," + end);
                if (!page.equals(pages.saved())) {
                    assertSelectionIsThatOf(run, "-from", from + "ns", "-tasks", "1-2");
                    assertThat(browser.text("report"))
                            .contains(name.startsWith("v5") ? "OpenMP parallel efficiency" : "traced time");
                } else {
                    browser.await(() -> browser.text("report").contains("A saved page has no figures"));
                    assertThat(browser.text("report")).doesNotContain("Load balance");
                }
            }
        }
    }

    @Test
    void theLegendIsTheReportsAndAClickGivesTheColourUnderIt() {
        Path run = Recordings.unpack("v5-lammps", folder);
        JsonObject report = Product.json("report", run, "-json");
        long end = report.get("elapsed").getAsLong();
        try (Served served = Served.start(run)) {
            for (URI page : List.of(served.address(), save(run))) {
                browser.open(page);
                assertLegendIsThatOf(report);
                Random random = new Random(1);
                int clicks = 0;
                for (String fold : List.of("thread", "node")) {
                    long from = end / 2 + random.nextLong(end / 8);
                    browser.open(page + "#colour=mpi&fold=" + fold + "&from=" + from + "&to=" + end);
                    Map<String, String> names = browser.namesByColour();
                    String before = "";
                    for (int attempt = 0; attempt < 40; attempt++) {
                        long time = random.nextLong(from, end);
                        double row = random.nextDouble(0.2, 0.8);
                        String name = names.get(browser.colourAt(time, row));
                        if (name != null && !name.equals(before)) {
                            assertThat(browser.pick(time, row).values()).contains(name);
                            before = name;
                            clicks++;
                        }
                    }
                }
                assertThat(clicks).isGreaterThan(5);
            }
        }
    }

    @Test
    void theCutCommandRunsAsShownAndGivesTheSelectionsFigures() throws IOException {
        Path run = Files.move(Recordings.unpack("v5-halo", folder), folder.resolve("it's here"));
        try (Served served = Served.start(run, "-no-syn", "-repair-clocks")) {
            browser.open(served.address() + "#firstRow=1&rows=2&selected=10070000000,10080000000");
            browser.efficiencies();
            String command =
                    browser.element("report").findElement(By.tagName("code")).getText();
            Map<String, String> path = Map.of("PATH", Product.LAUNCHER.getParent() + ":" + System.getenv("PATH"));
            Started.start(folder, path, "sh", "-c", command).await().assertDone();
            assertSelectionIsThatOf(folder.resolve("cut.prv"));
        }
    }

    @Test
    void aSavedPageOfManyTasksKeepsTheReportsFigures() throws IOException {
        Path run = new Workload().tasks(4_096).steps(40).generate(folder.resolve("run"));
        JsonObject report = Product.json("report", run, "-json");
        browser.open(save(run));
        assertThat(browser.element("losses").getText()).contains("State: summed");
        assertLegendIsThatOf(report);
    }

    @Test
    void aCountersLegendHasItsAmountsAndItsZeros() throws IOException {
        Path trace = Files.writeString(folder.resolve("counted.prv"), """
                #Paraver (01/01/2024 at 00:00):1000_ns:1(1):1:1(1:1),0
                1:1:1:1:1:0:1000:1
                2:1:1:1:1:0:42000050:0:42000059:0
                2:1:1:1:1:100:42000050:1:42000059:0
                2:1:1:1:1:400:42000050:2:42000059:0
                2:1:1:1:1:1000:42000050:0:42000059:0
                """);
        try (Pages pages = Pages.of(trace)) {
            for (URI page : pages.both()) {
                browser.open(page + "#colour=42000050");
                assertThat(browser.shares()).isEqualTo(Map.of("1", 10.0, "2", 30.0, "0, or no reading", 60.0));
                browser.open(page + "#colour=42000059");
                assertThat(browser.shares()).isEqualTo(Map.of("0, or no reading", 100.0));
                assertThat(browser.text("unit")).endsWith("nothing but 0 here");
            }
        }
    }

    @Test
    void aCountersScaleFitsThePictureAndShowsRates() throws IOException {
        Path trace = Files.writeString(folder.resolve("rates.prv"), """
        #Paraver (01/01/2024 at 00:00):1000_ns:1(1):1:1(1:1),0
        1:1:1:1:1:0:1000:1
        2:1:1:1:1:0:42000050:0:42000059:0
        2:1:1:1:1:100:42000050:200:42000059:100
        2:1:1:1:1:200:42000050:210:42000059:100
        2:1:1:1:1:600:42000050:200:42000059:800
        2:1:1:1:1:800:42000000:5
        2:1:1:1:1:1000:42000050:50:42000059:200
        """);
        try (Pages pages = Pages.of(trace)) {
            for (URI page : pages.both()) {
                browser.open(page + "#colour=ipc");
                assertThat(browser.text("unit")).isEqualTo("Instructions per cycle");
                // From 600 to 800 another set was read, and the last reading does not tell of that time.
                assertThat(browser.shares())
                        .isEqualTo(Map.of("0.25", 60.0, "2 to 2.1", 20.0, "0, or no reading", 20.0));
                assertThat(browser.colourAt(50, 0.3)).isEqualTo(browser.colourAt(150, 0.3));
                browser.goTo("0-200ns");
                assertThat(browser.shares()).isEqualTo(Map.of("2", 50.0, "2.1", 50.0));
                assertThat(browser.namesByColour())
                        .containsEntry(browser.colourAt(50, 0.3), "2")
                        .containsEntry(browser.colourAt(150, 0.3), "2.1");
                assertThat(browser.pick(150, 0.3)).containsEntry("Shows", "2.1");
                browser.open(page + "#colour=42000059/s");
                assertThat(browser.text("unit")).endsWith("per second");
                assertThat(browser.shares()).containsEntry("1 G", 40.0).containsEntry("2 G", 40.0);
            }
        }
    }

    @Test
    void aCallSiteWithoutALineNamesItsFunctionOnce() {
        try (Pages pages = Pages.of(Recordings.unpackAwkward("no-line-info", folder))) {
            for (URI page : pages.both()) {
                browser.open(page);
                browser.element("waits").click();
                browser.await(() -> browser.text("found").contains(" for "));
                assertThat(browser.details(
                                        () -> browser.button("found", " for ").click())
                                .get("Call site"))
                        .matches("\\w+\\+0x\\p{XDigit}+ in \\w+");
            }
        }
    }

    @Test
    void aWrongColouringGetsTheTypesThatThePageOffers() {
        Path run = Recordings.unpack("v5-halo", folder);
        Outcome refusal = Product.run("view", run, "-colour", "999");
        refusal.assertFailed(2, "-colour 999");
        List<String> listed = refusal.err()
                .lines()
                .filter(line -> line.matches("  \\d+  .*"))
                .map(String::strip)
                .toList();
        String type = StringUtils.substringBefore(listed.get(1), ' ');
        try (Served served = Served.start(run, "-colour", type)) {
            browser.open(served.address());
            assertThat(browser.view()).containsEntry("colour", type);
            assertThat(new Select(browser.element("colour")).getOptions())
                    .map(option -> option.getDomProperty("value") + "  " + option.getText())
                    .filteredOn(option -> option.matches("\\d+  .*"))
                    .isEqualTo(listed);
        }
    }

    @Test
    void aSavedPageOffersTheColouringsOfAServedOneAndFrequentCallsDiffer() {
        try (Pages pages = Pages.of(Recordings.unpack("v5-counters", folder))) {
            browser.open(pages.served().address());
            List<String> served = browser.text("colour").lines().toList();
            browser.open(pages.saved() + "#colour=mpi");
            assertThat(browser.text("colour").lines())
                    .hasSizeGreaterThan(20)
                    .containsExactlyInAnyOrderElementsOf(served);
            List<int[]> colours = browser.namesByColour().keySet().stream()
                    .map(colour -> Arrays.stream(colour.split(","))
                            .mapToInt(Integer::parseInt)
                            .toArray())
                    .toList();
            assertThat(colours).hasSize(browser.shares().size() - 1);
            for (int[] one : colours) {
                assertThat(colours)
                        .filteredOn(other -> other != one)
                        .allMatch(other -> IntStream.range(0, 3)
                                        .map(i -> Math.abs(one[i] - other[i]))
                                        .sum()
                                > 80);
            }
        }
    }
}
