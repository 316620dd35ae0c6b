package mpj2prv.viewing;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mpj2prv.support.Product;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.openqa.selenium.By;
import org.openqa.selenium.Dimension;
import org.openqa.selenium.Keys;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.interactions.WheelInput;
import org.openqa.selenium.support.ui.Select;

/**
 * Four tasks on two nodes do ten steps of a millisecond. In each, task 4 sends to task 1 twice, and all meet in a barrier.
 * In the seventh, task 4 works 5 ms longer before it sends.
 */
class FindingThingsTest extends InBrowsers {
    private static final long STEP = 1_000_000;
    private static final long DELAY = 5 * STEP;

    @TempDir
    static Path folder;

    private static Pages pages;

    @BeforeAll
    static void start() throws IOException {
        Files.writeString(folder.resolve("steps.pcf"), SmallTrace.MPI_LABELS + """

                EVENT_TYPE
                1 50100004 Communicator in MPI Global OP

                EVENT_TYPE
                0 70000001 Caller at level 1
                VALUES
                3 exchange

                EVENT_TYPE
                0 80000001 Caller line at level 1
                VALUES
                3 42 (solver.c)
                """);
        Files.writeString(
                folder.resolve("steps.row"),
                "LEVEL NODE SIZE 2\nleft\nright\n\nLEVEL THREAD SIZE 4\none\ntwo\nthree\nfour\n");
        List<String> lines = new ArrayList<>();
        long begin = 0;
        for (int step = 1; step <= 10; step++) {
            long sent = begin + 500_000 + (step == 7 ? DELAY : 0);
            long end = sent + 500_000;
            call(lines, 1, begin, begin + 400_000, sent + 100_000, "50000001:2:70000001:3:80000001:3", 3);
            call(lines, 1, sent + 100_000, sent + 100_010, sent + 200_000, "50000001:2", 3);
            call(lines, 4, begin, sent, sent + 50_000, "50000001:1", 4);
            call(lines, 4, sent + 50_000, sent + 50_010, sent + 100_000, "50000001:1", 4);
            lines.add("3:4:1:4:1:%d:%d:1:1:1:1:%d:%d:64:5"
                    .formatted(sent, sent + 50_000, begin + 400_000, sent + 100_000));
            lines.add("3:4:1:4:1:%d:%d:1:1:1:1:%d:%d:64:6"
                    .formatted(sent + 50_010, sent + 100_000, sent + 100_010, sent + 200_000));
            long[] working = {sent + 200_000, begin, begin, sent + 100_000};
            long[] entering = {sent + 400_000, begin + 700_000, begin + 800_000, sent + 300_000};
            for (int task = 1; task <= 4; task++) {
                call(lines, task, working[task - 1], entering[task - 1], end, "50000002:8:50100004:1", 5);
            }
            begin = end;
        }
        lines.sort(Comparator.comparingLong(line -> Long.parseLong(line.split(":")[5])));
        lines.add(0, "#Paraver (01/01/2024 at 00:00):" + begin + "_ns:2(2,2):1:4(1:1,1:1,1:2,1:2),1\nc:1:1:4:1:2:3:4");
        pages = Pages.of(Files.write(folder.resolve("steps.prv"), lines));
    }

    private static void call(
            List<String> lines, int task, long working, long begin, long end, String events, int state) {
        String who = task + ":1:" + task + ":1:";
        lines.add("1:" + who + working + ":" + begin + ":1");
        lines.add("1:" + who + begin + ":" + end + ":" + state);
        lines.add("2:" + who + begin + ":" + events);
        lines.add("2:" + who + end + ":" + events.split(":")[0] + ":0");
    }

    @AfterAll
    static void stop() {
        pages.close();
    }

    static Stream<Named<URI>> pages() {
        return pages.named();
    }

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
    void rowsCanBeSortedAndScrolled(URI page) {
        browser.open(page + "#rows=1&arrows=false");
        browser.choose("sort", "useful");
        assertThat(browser.pick(9 * STEP, 0.3)).containsEntry("Thread", "four");
        browser.choose("sort", "waiting");
        assertThat(browser.pick(9 * STEP, 0.3)).containsEntry("Thread", "two");
        browser.change(() -> new Actions(browser.driver)
                .dragAndDropBy(browser.element("thumb"), 0, 60)
                .perform());
        assertThat(browser.number("firstRow")).isEqualTo(3);
        assertThat(browser.pick(9 * STEP, 0.3)).containsEntry("Thread", "four");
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
    void neighbouringCallsOfOneColourHaveABorder(URI page) {
        browser.open(page + "#rows=1&colour=mpi&arrows=false&from=0&to=1000000");
        int border = browser.x(600_000);
        List<String> colours = browser.coloursAt(
                IntStream.of(-5, 0, 5).mapToObj(x -> List.of(border + x, 16)).toList());
        assertThat(browser.namesByColour()).containsEntry(colours.get(0), "MPI_Recv");
        assertThat(colours.get(2)).isEqualTo(colours.get(0));
        assertThat(Integer.parseInt(colours.get(1).split(",")[2]))
                .isGreaterThan(Integer.parseInt(colours.get(0).split(",")[2]) + 40);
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
    void nextStaysUnderThePointer(URI page) {
        browser.open(page);
        browser.element("text").sendKeys("MPI_Send");
        Object place = browser.element("next").getLocation();
        browser.details(() -> browser.element("next").click());
        browser.await(() ->
                browser.view().get("colour").equals("mpi") && browser.shares().containsKey("MPI_Send"));
        assertThat(browser.element("next").getLocation()).isEqualTo(place);
    }

    @ParameterizedTest
    @MethodSource("pages")
    void aSlowDragIsOneStepForBack(URI page) {
        browser.open(page + "#from=5000000&to=6000000");
        Actions drag = browser.pointTo(5_200_000, 1.5).clickAndHold();
        for (int step = 0; step < 3; step++) {
            drag.moveByOffset(40, 0).pause(250);
        }
        browser.change(() -> drag.release().perform());
        browser.change(() -> browser.driver.navigate().back());
        assertThat(browser.view()).containsEntry("from", "5000000");
    }

    @Test
    void aSwipeThatIsMostlySidewaysPans() {
        browser.open(pages.saved() + "#from=5000000&to=6000000");
        browser.change(() -> new Actions(browser.driver)
                .scrollFromOrigin(WheelInput.ScrollOrigin.fromElement(browser.element("plot")), 120, 6)
                .perform());
        assertThat(browser.number("from")).isGreaterThan(5_000_000);
        assertThat(browser.number("to") - browser.number("from")).isEqualTo(1_000_000);
    }

    @Test
    void aLateAnswerShowsThatThePageIsWaiting() {
        browser.open(pages.served().address());
        browser.driver.executeScript("""
const real = window.fetch;
const late = new Promise(resolve => { window.answer = resolve; });
window.fetch = (...words) => late.then(() => real(...words));""");
        browser.element("plot").sendKeys("+");
        browser.await(() -> browser.text("status").startsWith("Waiting"));
        assertThat(browser.element("legend").getCssValue("opacity")).isNotEqualTo("1");
        browser.driver.executeScript("window.answer()");
        browser.await(() -> browser.text("status").startsWith("7.5 ms on screen"));
        assertThat(browser.element("legend").getCssValue("opacity")).isEqualTo("1");
    }

    @Test
    void aPageOfAPartSaysWhichPart() {
        Path page = folder.resolve("part.html");
        Product.run("view", folder.resolve("steps.prv"), "-from", "2ms", "-to", "4ms", "-o", page)
                .assertDone();
        browser.open(page.toUri());
        assertThat(browser.text("whole")).isEqualTo("All of this page: 2 ms to 4 ms");
        browser.open(pages.saved());
        assertThat(browser.text("whole")).isEqualTo("Whole run");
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

    @ParameterizedTest
    @MethodSource("pages")
    void theRowThatWasGoneToStaysInSightWhenRowsAreFolded(URI page) {
        browser.open(page + "#rows=1");
        browser.goTo("four");
        browser.change(() -> new Select(browser.element("fold")).selectByVisibleText("node"));
        assertThat(browser.number("firstRow") + browser.number("rows")).isEqualTo(2);
    }

    @Test
    void aPageThatMayRunNoScriptSaysSo() throws IOException {
        Path outer = Files.writeString(
                folder.resolve("outer.html"), "<iframe sandbox width=800 src='" + pages.saved() + "'></iframe>");
        browser.driver.get(outer.toUri().toString());
        assertThat(browser.driver.switchTo().frame(0).getPageSource())
                .contains("<noscript><p>This timeline is drawn by a script");
        assertThat(browser.driver.findElement(By.cssSelector("noscript p")).getRect().height)
                .isPositive();
        browser.driver.switchTo().defaultContent();
    }

    @Test
    void aNarrowWindowStillHasATimeline() {
        var window = browser.driver.manage().window();
        Dimension usual = window.getSize();
        try {
            window.setSize(new Dimension(500, 500));
            browser.open(pages.saved());
            assertThat(browser.element("plot").getSize().width).isGreaterThan(400);
            assertThat(browser.element("plot").getSize().height).isGreaterThan(200);
        } finally {
            window.setSize(usual);
        }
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
