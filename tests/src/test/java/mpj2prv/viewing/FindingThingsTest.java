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
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.openqa.selenium.Keys;
import org.openqa.selenium.interactions.Actions;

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
        browser.goTo("task 1.4");
        assertThat(browser.number("firstRow")).isEqualTo(3);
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
}
