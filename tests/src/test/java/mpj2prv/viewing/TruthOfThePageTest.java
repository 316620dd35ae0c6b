package mpj2prv.viewing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import mpj2prv.benchmarks.Workload;
import mpj2prv.support.Product;
import mpj2prv.support.Recordings;
import mpj2prv.support.Started;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;

/** What the page shows of whole runs, against what the other commands say of them. */
class TruthOfThePageTest {
    private static Browser browser;

    @TempDir
    Path folder;

    @BeforeAll
    static void start() {
        browser = new Browser();
    }

    @AfterAll
    static void stop() {
        if (browser != null) {
            browser.close();
        }
    }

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

    private static void assertSelectionIsThatOf(JsonObject report) {
        Map<String, String> shown = browser.facts("selection");
        Map.of("Parallel efficiency", "parallel", "Load balance", "loadBalance", "Communication", "communication")
                .forEach((name, field) -> assertThat(
                                Double.valueOf(shown.get(name).replace("%", "")))
                        .as(name)
                        .isCloseTo(
                                100
                                        * report.getAsJsonObject("efficiency")
                                                .get(field)
                                                .getAsDouble(),
                                within(0.06)));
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
            browser.open(served.address() + "#firstRow=1&rows=2&selected=10070000000,10090000000");
            browser.await(() -> !browser.facts("selection").isEmpty());
            String command =
                    browser.element("selection").findElement(By.tagName("code")).getText();
            Map<String, String> path = Map.of("PATH", Product.LAUNCHER.getParent() + ":" + System.getenv("PATH"));
            Started.start(folder, path, "sh", "-c", command).await().assertDone();
            assertSelectionIsThatOf(Product.json("report", folder.resolve("cut.prv"), "-json"));
        }
    }

    @Test
    void aSavedPageOfManyTasksKeepsTheReportsFigures() throws IOException {
        Path run = new Workload().tasks(4_096).steps(40).generate(folder.resolve("run"));
        JsonObject report = Product.json("report", run, "-json");
        browser.open(save(run));
        assertThat(browser.element("losses").getText()).contains("State: summed");
        assertLegendIsThatOf(report);
        browser.press("s");
        browser.await(() -> !browser.facts("selection").isEmpty());
        assertSelectionIsThatOf(report);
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
        try (Served served = Served.start(trace)) {
            for (URI page : List.of(served.address(), save(trace))) {
                browser.open(page + "#colour=42000050");
                assertThat(browser.shares()).isEqualTo(Map.of("1", 10.0, "2", 30.0, "0, or no reading", 60.0));
                browser.open(page + "#colour=42000059");
                assertThat(browser.shares()).isEqualTo(Map.of("0, or no reading", 100.0));
            }
        }
    }
}
