package mpj2prv.viewing;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import mpj2prv.support.Product;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.openqa.selenium.Keys;

/** Rankings, findings and "Go to" lead to the right place. */
class FindingThingsTest extends OnTenSteps {
    private static Map<String, String> follow(String panel, String text) {
        browser.await(() -> browser.text(panel).contains(text));
        return browser.details(() -> browser.button(panel, text).click());
    }

    @ParameterizedTest
    @MethodSource("pages")
    void theLongestCallLeadsToThePartnerThatItWaitedFor(URI page) {
        browser.open(page);
        browser.element("longest").click();
        browser.await(() -> browser.text("found").startsWith("MPI_Barrier, two"));
        assertThat(follow("found", "MPI_Barrier, two"))
                .containsAllEntriesOf(Map.of(
                        "Begin",
                        "6,700,000 ns",
                        "End",
                        "12,000,000 ns",
                        "Waited",
                        "5.2 ms (late member)",
                        "For",
                        "one",
                        "Communicator in MPI Global OP",
                        "1"));
        assertThat(follow("details", "one"))
                .containsEntry("Shows", "MPI_Barrier")
                .containsEntry("Begin", "11,900,000 ns")
                .doesNotContainKey("Waited");
    }

    @ParameterizedTest
    @MethodSource("pages")
    void aCallGivesItsSiteItsMessageAndItsWait(URI page) {
        browser.open(page + "#arrows=false");
        assertThat(browser.pick(9 * STEP, 0.3))
                .containsAllEntriesOf(Map.of(
                        "In the call",
                        "MPI_Recv",
                        "Call site",
                        "exchange, 42 (solver.c)",
                        "Waited",
                        "5.1 ms (late sender)",
                        "Receives from",
                        "four\n64 B, tag 5"));
        assertThat(follow("details", "four"))
                .containsAllEntriesOf(
                        Map.of("Shows", "MPI_Send", "Begin", "11,500,000 ns", "Sends to", "one\n64 B, tag 5"));
    }

    @ParameterizedTest
    @MethodSource("pages")
    void waitsAreRankedInTheRunOrInTheSelection(URI page) {
        browser.open(page);
        browser.element("waits").click();
        browser.await(() -> browser.text("found").startsWith("two for one\n5.2 ms"));
        browser.open(page + "#selected=0,2000000&tasks=1");
        browser.element("waits").click();
        browser.await(() -> browser.text("found").equals("one for four\n100 µs\none for four\n100 µs"));
        assertThat(follow("found", "one for four")).containsEntry("Begin", "400,000 ns");
    }

    @ParameterizedTest
    @MethodSource("pages")
    void findingsAndTablesAreTheReportsAndLeadToTheirPlace(URI page) {
        JsonObject report = Product.json("report", folder.resolve("steps.prv"));
        browser.open(page);
        assertThat(report.getAsJsonArray("findings"))
                .isNotEmpty()
                .allMatch(finding -> browser.text("report")
                        .contains(finding.getAsJsonObject().get("text").getAsString()));
        assertThat(follow("report", "Late sender"))
                .containsEntry("Shows", "MPI_Send")
                .containsEntry("Thread", "four")
                .containsEntry("Begin", "11,500,000 ns");

        browser.button("tabs", "By call").click();
        assertThat(follow("report", "MPI_Send")).containsEntry("Thread", "four").containsEntry("Duration", "50 µs");
        browser.button("tabs", "By caller").click();
        assertThat(follow("report", "exchange (42")).containsEntry("Duration", "5.2 ms");
        browser.button("tabs", "States").click();
        assertThat(follow("report", "Running")).containsEntry("Thread", "four").containsEntry("Duration", "5.5 ms");
        browser.button("tabs", "Message sizes").click();
        assertThat(follow("report", "64 to 127"))
                .containsEntry("Begin", "500,000 ns")
                .containsEntry("Sends to", "one\n64 B, tag 5");
        browser.button("tabs", "Bursts").click();
        browser.button("report", "4.19 ms to").click();
        browser.await(() -> browser.number("from") == 3_250_000 && browser.number("to") == 14_250_000);
        browser.button("tabs", "Iterations").click();
        browser.button("report", "Slowest").click();
        browser.await(() -> browser.number("from") == 3 * STEP && browser.number("to") == 15 * STEP);
    }

    @ParameterizedTest
    @MethodSource("pages")
    void goToKnowsIterationsTasksAndNodes(URI page) {
        browser.open(page + "#rows=1");
        browser.goTo("iteration 7");
        assertThat(browser.view()).containsEntry("from", "6000000").containsEntry("to", "12000000");
        browser.goTo("node right");
        assertThat(browser.number("firstRow")).isEqualTo(2);
        browser.goTo("task 1.1");
        assertThat(browser.number("firstRow")).isZero();
        browser.element("go").clear();
        browser.element("go").sendKeys("iteration 11", Keys.ENTER);
        assertThat(browser.element("go").getDomProperty("validationMessage")).contains("iterations 1 to 10");
    }

    @ParameterizedTest
    @MethodSource("pages")
    void theCriticalPathRunsThroughTheLateTask(URI page) {
        browser.open(page + "#fold=node&arrows=false");
        assertThat(browser.colourAt(9 * STEP, 1.75)).isNotEqualTo("0,0,0");
        browser.change(() -> browser.element("path").click());
        assertThat(browser.colourAt(9 * STEP, 1.75)).isEqualTo("0,0,0");
        assertThat(browser.colourAt(9 * STEP, 0.75)).isNotEqualTo("0,0,0");
    }

    @ParameterizedTest
    @MethodSource("pages")
    void goToTakesNamesAsThePageShowsThemAndKeepsThemInSight(URI page) {
        browser.open(page + "#firstRow=0&rows=1");
        browser.goTo("right");
        assertThat(browser.view()).containsEntry("firstRow", "2").containsEntry("rows", "2");
        browser.goTo("THREAD one");
        assertThat(browser.view()).containsEntry("firstRow", "0");
        browser.press("[");
        browser.press("]");
        browser.press("]");
        assertThat(browser.view()).containsEntry("firstRow", "0").containsEntry("rows", "1");
        browser.goTo("Four");
        assertThat(browser.view()).containsEntry("firstRow", "3");
        browser.goTo("7-7.5ms");
        assertThat(browser.view()).containsEntry("from", "7000000").containsEntry("to", "7500000");
        // The run ends at 15 ms, and the page rounds to three digits.
        browser.goTo("15.04ms");
        assertThat(browser.view()).containsEntry("to", "15000000");
    }

    @ParameterizedTest
    @MethodSource("pages")
    void aRankingSaysWhatItIsOfAndFollowsTheSelection(URI page) {
        browser.open(page + "#selected=0,2000000&tasks=1");
        browser.element("waits").click();
        browser.await(() -> browser.text("found").startsWith("one for four\n100 µs"));
        assertThat(browser.text("ranked")).isEqualTo("The longest waits in the selection");
        browser.press(Keys.ESCAPE);
        browser.await(() -> browser.text("found").startsWith("two for one\n5.2 ms"));
        assertThat(browser.text("ranked")).isEqualTo("The longest waits in the whole run");
    }

    @ParameterizedTest
    @MethodSource("pages")
    void aCallSiteIsRankedByTheLengthOfItsCalls(URI page) {
        browser.open(page);
        browser.element("text").sendKeys("solver.c");
        browser.element("longest").click();
        browser.await(
                () -> browser.text("found").startsWith("42 (solver.c), one\n5.2 ms\n42 (solver.c), one\n200 \u00b5s"));
    }

    @ParameterizedTest
    @MethodSource("pages")
    void aStretchOfTimeIsOutlinedAndHasItsOwnDetails(URI page) {
        browser.open(page + "#arrows=false");
        follow("report", "Late sender");
        browser.button("tabs", "Bursts").click();
        assertThat(follow("report", "4.19 ms to"))
                .containsEntry("Thread", "four")
                .containsEntry("Begin", "6,000,000 ns")
                .containsEntry("Duration", "5.5 ms")
                .doesNotContainKey("Shows");
        browser.await(() -> browser.number("from") == 3_250_000);
        assertThat(browser.colourAt(6 * STEP, 3.5)).isEqualTo("0,168,68");
    }

    @Test
    void aPageThatDroppedShortWaitsDoesNotSayThatThereAreNone() throws IOException {
        Path page = folder.resolve("many.html");
        if (!Files.exists(page)) {
            List<String> lines = new ArrayList<>(
                    List.of("#Paraver (01/01/2024 at 00:00):60000000_ns:1(2):1:2(1:1,1:1),1", "c:1:1:2:1:2"));
            for (long begin = 0; begin < 60_000_000; begin += 1_000) {
                call(
                        lines,
                        1,
                        begin,
                        begin + (begin < 55_000_000 ? 100 : 700),
                        begin + 1_000,
                        "50000002:8:50100004:1",
                        5);
                call(lines, 2, begin, begin + 900, begin + 1_000, "50000002:8:50100004:1", 5);
            }
            Files.writeString(folder.resolve("many.pcf"), SmallTrace.MPI_LABELS);
            Product.run("view", Files.write(folder.resolve("many.prv"), lines), "-o", page)
                    .assertDone();
        }
        browser.open(page.toUri() + "#selected=58000000,59000000");
        browser.element("waits").click();
        browser.await(() -> browser.text("found").contains("Only waits of at least 800 ns are kept"));
        assertThat(browser.text("found")).doesNotContain("No call waits");
    }
}
