package mpj2prv.viewing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mpj2prv.support.Disk;
import mpj2prv.support.Product;
import mpj2prv.support.Recordings;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.openqa.selenium.By;

/** The flame graph and the source view, on a sampled run whose task 2 is late in chemistry. */
class CodePageTest extends InBrowsers {
    @TempDir
    static Path folder;

    private static Path run;
    private static Pages pages;

    @BeforeAll
    static void start() {
        run = Recordings.unpackAwkward("hot", folder);
        pages = Pages.of(run, "-sources", run, "-save-sources");
    }

    @AfterAll
    static void stop() {
        pages.close();
    }

    static Stream<Named<URI>> pages() {
        return pages.named();
    }

    private static double widthOf(String frame) {
        return browser.button("report", frame).getSize().width;
    }

    @ParameterizedTest
    @MethodSource("pages")
    void theFlameGraphLeadsIntoTheTimelineAndToTheSource(URI page) {
        browser.open(page);
        browser.button("tabs", "Flame graph").click();
        assertThat(widthOf("physics") / widthOf("step")).isCloseTo(12.0 / 26, within(0.05));
        assertThat(browser.details(() -> browser.button("report", "chemistry").click()))
                .containsEntry("Thread", "THREAD 1.2.1");
        assertThat(widthOf("chemistry")).isEqualTo(widthOf("step"));
        browser.button("report", "kernel").click();
        browser.await(() -> browser.text("report").contains("kernel (hot.c:5)"));
        browser.button("report", "hot.c:5").click();
        browser.await(() -> browser.text("report").contains("void kernel(long n)"));
        assertThat(browser.driver.findElement(By.cssSelector(".source .chosen")).getText())
                .contains("line 5: three quarters");
    }

    @ParameterizedTest
    @MethodSource("pages")
    void theDelayIsWithThePathThatCausesIt(URI page) {
        browser.open(page);
        browser.button("tabs", "Flame graph").click();
        browser.button("report", "Delay caused").click();
        assertThat(widthOf("chemistry") / widthOf("Lost time")).isGreaterThan(0.9);
        assertThat(browser.details(() -> browser.button("report", "Late members of collectives: MPI_Allreduce")
                        .click()))
                .containsEntry("Shows", "MPI_Allreduce")
                .containsEntry("Thread", "THREAD 1.2.1");
    }

    @Test
    void theFlameGraphFollowsTheSelection() {
        browser.open(pages.served().address());
        browser.button("tabs", "Flame graph").click();
        browser.moveTo("selected=1000000000,2000000000&tasks=1");
        browser.await(() -> StringUtils.containsIgnoreCase(browser.text("tabs"), "of the selection"));
        assertThat(widthOf("physics") / widthOf("step")).isCloseTo(0.6, within(0.15));
    }

    @Test
    void aSavedPageHoldsNoSourceUnlessAsked() {
        Path page = folder.resolve("plain.html");
        Product.run("view", run, "-sources", run, "-o", page).assertDone();
        browser.open(page.toUri());
        browser.button("report", "hot.c:11").click();
        browser.await(() -> browser.text("report").contains("only if it was saved with -save-sources"));
    }

    @Test
    void aLabelThatLeadsOutOfTheFoldersGetsNothing(@TempDir Path top) throws IOException {
        Path work = Files.createDirectories(top.resolve("work/.hidden")).getParent();
        Path secret = Files.writeString(top.resolve("secret.c"), "SECRET\n");
        Files.createSymbolicLink(work.resolve("link.c"), secret);
        Files.createSymbolicLink(work.resolve("up"), top);
        Files.writeString(work.resolve(".hidden/key.c"), "SECRET\n");
        Files.writeString(work.resolve("unnamed.c"), "SECRET\n");
        Files.writeString(work.resolve("mine.c"), SmallTrace.MARKUP + "\r\n");
        List<String> files = List.of(
                "../secret.c",
                secret.toString(),
                work + "/../secret.c",
                "link.c",
                "up/secret.c",
                ".hidden/key.c",
                "/built/elsewhere/mine.c");
        Path trace = SmallTrace.write(work);
        Files.writeString(
                work.resolve("small.pcf"),
                SmallTrace.MPI_LABELS + "EVENT_TYPE\n0 80000001 Caller line at level 1\nVALUES\n"
                        + IntStream.range(0, files.size())
                                .mapToObj(i -> "%d %s:1 [%s:1, app]\n"
                                        .formatted(i + 1, Path.of(files.get(i)).getFileName(), files.get(i)))
                                .collect(Collectors.joining()));
        Disk.edit(
                trace,
                text -> text
                        + IntStream.range(0, files.size())
                                .mapToObj(i -> "2:1:1:1:1:%d:50000001:1:80000001:%d\n2:1:1:1:1:%d:50000001:0\n"
                                        .formatted(100 * i + 100, i + 1, 100 * i + 150))
                                .collect(Collectors.joining()));
        try (Pages both = Pages.of(trace, "-sources", work, "-save-sources")) {
            for (URI page : both.both()) {
                browser.open(page);
                for (String place : List.of("secret.c:1", "link.c:1", "key.c:1", "mine.c:1")) {
                    browser.button("tabs", "By caller").click();
                    browser.driver
                            .findElement(By.xpath("//td[contains(., '" + place + "')]/button[.='source']"))
                            .click();
                    browser.await(() -> !browser.text("report").startsWith("By caller"));
                    assertThat(browser.text("report"))
                            .doesNotContain("SECRET")
                            .containsPattern(
                                    place.equals("mine.c:1")
                                            ? Pattern.quote(SmallTrace.MARKUP)
                                            : "not under the folders|not at hand");
                }
            }
            browser.open(both.served().address());
            assertThat(browser.driver.executeScript(
                            "return fetch('source?place=unnamed.c:1').then(answer => answer.text())"))
                    .isEqualTo("[]");
        }
    }
}
