package mpj2prv.viewing;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.nio.file.Path;
import java.util.stream.Stream;
import mpj2prv.support.Product;
import mpj2prv.support.Recordings;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.support.ui.Select;

/** Paraver's configurations in the page and as figures, on a sampled run whose task 1 waits for task 2. */
class ConfigurationPageTest extends InBrowsers {
    @TempDir
    static Path folder;

    private static Path run;
    private static Pages pages;

    @BeforeAll
    static void start() {
        run = Recordings.unpackAwkward("hot", folder);
        pages = Pages.of(run, "-cfg", "mpi-profile");
    }

    @AfterAll
    static void stop() {
        pages.close();
    }

    static Stream<Named<URI>> pages() {
        return pages.named();
    }

    @ParameterizedTest
    @MethodSource("pages")
    void aCellLeadsIntoTheTimeline(URI page) {
        browser.open(page);
        browser.await(() -> browser.text("report").contains("% Time by MPI call"));
        assertThat(browser.text("legend")).contains("MPI_Allreduce");
        long whole = browser.number("to") - browser.number("from");
        WebElement map = browser.driver.findElement(By.cssSelector(".heat-map"));
        browser.change(() -> new Actions(browser.driver)
                .moveToElement(map, 140 - map.getSize().width / 2, 10 - map.getSize().height / 2)
                .click()
                .perform());
        assertThat(browser.text("report")).contains("THREAD 1.1.1, Outside MPI", "is shown above");
        assertThat(browser.number("to") - browser.number("from")).isLessThan(whole / 2);
    }

    @Test
    void theMenuEvaluatesOnTheRanks() {
        try (Served served = Served.start(run, "-np", 2)) {
            browser.open(served.address());
            new Select(browser.element("configuration")).selectByVisibleText("Histogram of useful duration");
            browser.await(() -> browser.text("report").contains("Time (us) by Useful duration")
                    && browser.text("legend").contains(" us"));
            new Select(browser.element("configuration")).selectByVisibleText("Instructions against IPC");
            browser.await(() -> browser.text("report").contains("the trace has no events of type 42000050"));
        }
    }

    @Test
    void bothCanBeFiguresAndTheTableCsv() {
        Path file = folder.resolve("figure.svg");
        Product.run("view", run, "-cfg", "useful-duration", "-o", file).assertDone();
        assertThat(file).content().contains("Useful duration", " us");
        Product.run("view", run, "-cfg", "mpi-profile", "-table", "-o", file).assertDone();
        assertThat(file).content().contains("MPI profile: % Time", "MPI_Allreduce");
        Product.run("view", run, "-cfg", "mpi-profile", "-o", folder.resolve("table.csv"), "-np", 2)
                .assertDone();
        assertThat(folder.resolve("table.csv"))
                .content()
                .startsWith("plane,row,column,value\n,THREAD 1.1.1,Outside MPI,");
        Product.run("view", run, "-cfg", "useful-duration", "-table", "-o", file)
                .assertFailed(1, "has no table");
    }
}
