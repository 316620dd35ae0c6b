package mpj2prv.viewing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.Writer;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import mpj2prv.support.Disk;
import mpj2prv.support.Product;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What a page shows where records are many, or look alike. */
class SummedPageTest extends InBrowsers {
    @TempDir
    static Path folder;

    private static Pages alike;

    /** Task 1 makes a short MPI_Send and a long MPI_Sendrecv. Its counter reads 10, 1000 and 100000. Task 2 is not created at first, and idle at the end. */
    @BeforeAll
    static void start() throws IOException {
        Files.writeString(
                folder.resolve("alike.pcf"),
                "EVENT_TYPE\n9 50000001 MPI Point-to-point\nVALUES\n1 MPI_Send\n41 MPI_Sendrecv\n");
        alike = Pages.of(Files.writeString(folder.resolve("alike.prv"), """
        #Paraver (01/01/2024 at 00:00):3000_ns:1(2):1:2(1:1,1:1),0
        1:1:1:1:1:0:3000:1
        1:2:1:2:1:0:1000:2
        2:1:1:1:1:0:42000050:0
        2:1:1:1:1:100:50000001:1
        2:1:1:1:1:200:50000001:41
        2:1:1:1:1:900:50000001:0
        1:2:1:2:1:1000:2000:1
        2:1:1:1:1:1000:42000050:10
        2:1:1:1:1:2000:42000050:1000
        2:1:1:1:1:3000:42000050:100000
        """));
    }

    @AfterAll
    static void stop() {
        alike.close();
    }

    static Stream<Named<URI>> pages() {
        return alike.named();
    }

    @ParameterizedTest
    @MethodSource("pages")
    void aWholeNameFindsOnlyItself(URI page) {
        browser.open(page);
        browser.element("text").sendKeys("mpi_send");
        browser.element("longest").click();
        browser.await(() -> browser.text("found").equals("MPI_Send, THREAD 1.1.1\n100 ns"));
    }

    @ParameterizedTest
    @MethodSource("pages")
    void notCreatedDiffersFromIdle(URI page) {
        browser.open(page);
        assertThat(browser.colourAt(100, 1.3)).isNotEqualTo(browser.colourAt(2500, 1.3));
        assertThat(browser.namesByColour()).containsEntry(browser.colourAt(100, 1.3), "Not created");
    }

    @ParameterizedTest
    @MethodSource("pages")
    void hiddenAmountsStayHiddenInAZoom(URI page) {
        browser.open(page + "#colour=42000050&marks=none");
        browser.change(() -> browser.button("legend", "10").click());
        assertThat(browser.colourAt(500, 0.3)).isEqualTo("255,255,255");
        String shown = browser.colourAt(1500, 0.3);
        browser.goTo("1100-2900ns");
        assertThat(browser.colourAt(1500, 0.3)).isEqualTo(shown).isNotEqualTo("255,255,255");
    }

    /** All tasks work for 7 us and wait in a barrier for 3 us, again and again. In one step, the last task takes that long for its work. */
    private static Path barriers(int tasks, int steps) throws IOException {
        Path trace = folder.resolve(tasks + ".prv");
        if (!Files.exists(trace)) {
            Files.writeString(folder.resolve(tasks + ".pcf"), SmallTrace.MPI_LABELS);
            try (Writer out = Files.newBufferedWriter(trace)) {
                out.write("#Paraver (01/01/2024 at 00:00):" + 10_000L * steps + "_ns:0:1:" + tasks + "("
                        + String.join(",", Collections.nCopies(tasks, "1:0")) + "),0\n");
                for (long begin = 0; begin < 10_000L * steps; begin += 10_000) {
                    for (int task = 1; task <= tasks; task++) {
                        String who = "0:1:" + task + ":1:";
                        long entry = begin + (task == tasks && begin == 50_000 ? 9_000 : 7_000);
                        long end = begin + 10_000;
                        out.write("1:" + who + begin + ":" + entry + ":1\n1:" + who + entry + ":" + end + ":5\n2:" + who
                                + entry + ":50000002:8\n2:" + who + end + ":50000002:0\n");
                    }
                }
            }
        }
        return trace;
    }

    private static URI saved(Path trace, Object... options) {
        Path page = Disk.beside(trace, ".html");
        if (!Files.exists(page)) {
            Product.run("view", trace, "-o", page, List.of(options)).assertDone();
        }
        return page.toUri();
    }

    @Test
    void aShortTimeOfManyTasksHasExactBars() throws IOException {
        browser.open(saved(barriers(4096, 130), "-from", "630us", "-to", "680us"));
        assertThat(browser.shares()).isEqualTo(Map.of("Running", 70.0, "Synchronization", 30.0));
        assertThat(browser.text("losses") + browser.text("status")).doesNotContain("summed", "mix of each");
    }

    @Test
    void aRowOpensItsCallWhereTheBarsAreSummed() throws IOException {
        browser.open(saved(barriers(2, 420_000)));
        assertThat(browser.text("losses")).contains("MPI call: summed");
        browser.button("tabs", "Waits").click();
        assertThat(browser.details(() -> browser.button("report", "task 1.2 at").click()))
                .containsAllEntriesOf(Map.of("Shows", "MPI_Barrier", "Begin", "59,000 ns", "End", "60,000 ns"));
    }

    @Test
    void longEntriesOfAFiguresLegendDoNotOverlap() throws IOException {
        Path trace = Files.copy(
                folder.resolve("alike.prv"), folder.resolve("wordy.prv"), StandardCopyOption.REPLACE_EXISTING);
        Files.writeString(
                folder.resolve("wordy.pcf"),
                "STATES\n1 " + "Working on it ".repeat(9) + "\n2 " + "Not yet created ".repeat(9) + "\n");
        Product.run("view", trace, "-o", folder.resolve("wordy.svg")).assertDone();
        browser.driver.get(folder.resolve("wordy.svg").toUri().toString());
        assertThat(browser.driver.executeScript("""
        const boxes = [...document.querySelectorAll("text")].filter(it => it.textContent.endsWith("%)")).map(it => it.getBBox());
        const overlap = (a, b) => a !== b && a.y === b.y && a.x <= b.x && a.x + a.width > b.x - 15;
        return `${boxes.length} ${boxes.some(a => a.x + a.width > 1000 || boxes.some(b => overlap(a, b)))}`;""")).isEqualTo("3 false");
    }
}
