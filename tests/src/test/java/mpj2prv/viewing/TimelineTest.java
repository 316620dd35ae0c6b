package mpj2prv.viewing;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.Rectangle;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import mpj2prv.benchmarks.Workload;
import mpj2prv.support.Product;
import org.assertj.core.data.Offset;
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
import org.openqa.selenium.Point;
import org.openqa.selenium.WebDriver.Window;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.interactions.WheelInput;

/** The served page and the saved one must behave alike, so each test runs on both. */
class TimelineTest extends InBrowsers {
    @TempDir
    static Path folder;

    private static Pages pages;

    @BeforeAll
    static void start() throws IOException {
        pages = Pages.of(SmallTrace.write(folder));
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
    void theWheelZoomsAboutThePointerAndADragPans(URI page) {
        browser.open(page);
        Point pointer = browser.at(600_000, 1);
        browser.change(() -> new Actions(browser.driver)
                .scrollFromOrigin(WheelInput.ScrollOrigin.fromViewport(pointer.x, pointer.y), 0, -240)
                .perform());
        assertRange(300_000, 800_000);

        Point target = browser.at(500_000, 1);
        browser.change(() -> browser.pointTo(600_000, 1)
                .clickAndHold()
                .moveToLocation(target.x, target.y)
                .release()
                .perform());
        assertRange(400_000, 900_000);
        assertThat(browser.pick(750_000, 1.5))
                .containsEntry("Shows", "Running")
                .containsEntry("Begin", "700,000 ns")
                .containsEntry("End", "800,000 ns");
    }

    private static void assertRange(long from, long to) {
        assertThat(browser.number("from")).isCloseTo(from, Offset.offset(3_000L));
        assertThat(browser.number("to")).isCloseTo(to, Offset.offset(3_000L));
    }

    @ParameterizedTest
    @MethodSource("pages")
    void keysMoveTheViewAndTheAddressKeepsIt(URI page) {
        browser.open(page);
        browser.press("+");
        assertRange(250_000, 750_000);
        browser.press(Keys.ARROW_RIGHT);
        assertRange(375_000, 875_000);
        browser.press("]");
        assertThat(browser.number("rows")).isEqualTo(1);
        browser.change(() -> browser.element("go").sendKeys("0.1ms-300us", Keys.ENTER));
        assertRange(100_000, 300_000);

        browser.open(browser.driver.getCurrentUrl());
        assertThat(browser.element("status").getText()).startsWith("200 µs on screen");
    }

    @ParameterizedTest
    @MethodSource("pages")
    void anArrowThatOnlyPassesThroughCanBePicked(URI page) {
        browser.open(page + "#from=640000&to=660000");
        assertThat(browser.pick(650_000, 1))
                .containsAllEntriesOf(Map.of(
                        "Sender",
                        "first",
                        "Bytes",
                        "4096",
                        "Tag",
                        "7",
                        "Logical send",
                        "600,000 ns",
                        "Physical send",
                        "650,000 ns",
                        "Logical receive",
                        "200,000 ns",
                        "Physical receive",
                        "700,000 ns"));
    }

    @ParameterizedTest
    @MethodSource("pages")
    void labelsStayText(URI page) {
        browser.open(page);
        assertThat(browser.pick(400_000, 1.5)).containsEntry("Shows", SmallTrace.MARKUP);
        assertThat(browser.pick(300_000, 0.1))
                .containsEntry("type " + SmallTrace.MARKUP, "value " + SmallTrace.MARKUP + " (1)");
        assertThat(browser.element("legend").getText()).contains(SmallTrace.MARKUP);
        assertThat(browser.driver.findElements(By.cssSelector("img, b"))).isEmpty();
        assertThat(browser.driver.getTitle()).contains("small.prv");
    }

    @ParameterizedTest
    @MethodSource("pages")
    void barsHaveTheTracesColoursAndTheLegendHidesThem(URI page) {
        browser.open(page);
        assertThat(browser.colourAt(100_000, 0.5)).isEqualTo("0,0,255");
        browser.change(() -> browser.element("legend")
                .findElement(By.xpath(".//button[contains(., 'Running')]"))
                .click());
        assertThat(browser.colourAt(100_000, 0.5)).isEqualTo(browser.colourAt(900_000, 0.5));
        assertThat(browser.colourAt(400_000, 1.5)).isEqualTo("255,0,0");
    }

    @ParameterizedTest
    @MethodSource("pages")
    void aSelectionShowsItsFiguresAndItsCut(URI page) {
        browser.open(page + "#from=100000&to=900000");
        browser.press("s");
        if (page.getScheme().equals("file")) {
            browser.await(() -> browser.text("report").contains("A saved page has no figures"));
        } else {
            assertThat(browser.efficiencies()).contains("Load balance 70.0%", "Communication efficiency 62.5%");
        }
        assertThat(browser.facts("report")).containsAllEntriesOf(Map.of("Messages", "1", "Volume", "4.1 kB"));
        assertThat(browser.text("report")).contains("-from 100000ns -to 900000ns");
        assertThat(browser.element("matrix").getDomAttribute("aria-label")).endsWith("receiving tasks across: 1, 2");
    }

    @ParameterizedTest
    @MethodSource("pages")
    void theLegendAlsoNamesTheWhite(URI page) {
        browser.open(page);
        assertThat(browser.shares()).containsEntry("Running", 45.0).containsEntry("Idle (no state)", 27.5);
    }

    @ParameterizedTest
    @MethodSource("pages")
    void aHiddenBarCannotBePicked(URI page) {
        browser.open(page + "#hidden=1");
        assertThat(browser.pick(100_000, 0.5)).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("pages")
    void theArrowKeysPanAfterAChoiceFromAMenu(URI page) {
        browser.open(page + "#from=0&to=400000");
        browser.change(() -> browser.element("fold").sendKeys(Keys.ARROW_DOWN));
        browser.change(
                () -> new Actions(browser.driver).sendKeys(Keys.ARROW_RIGHT).perform());
        assertThat(browser.view()).containsEntry("fold", "task").containsEntry("from", "100000");
    }

    @ParameterizedTest
    @MethodSource("pages")
    void goToSaysWhyItCannot(URI page) {
        browser.open(page + "#rows=1");
        WebElement go = browser.element("go");
        Map.of("2ms", "goes from 0 ns to 1 ms", "0,050ms", "such as 1.5s", "task 3", "no task 3")
                .forEach((typed, answer) -> {
                    go.clear();
                    go.sendKeys(typed, Keys.ENTER);
                    assertThat(go.getDomProperty("validationMessage")).contains(answer);
                });
        go.clear();
        browser.change(() -> go.sendKeys("task 2", Keys.ENTER));
        assertThat(browser.view()).containsEntry("firstRow", "1");
        go.clear();
        browser.change(() -> go.sendKeys("100,000 ns-300,000 ns", Keys.ENTER));
        assertRange(100_000, 300_000);
    }

    @ParameterizedTest
    @MethodSource("pages")
    void backAndForwardStepThroughTheViews(URI page) {
        browser.open(page);
        browser.press("+");
        browser.press("+");
        browser.driver.navigate().back();
        browser.await(() -> browser.element("status").getText().startsWith("500 µs on screen"));
        browser.driver.navigate().forward();
        browser.await(() -> browser.element("status").getText().startsWith("250 µs on screen"));
        assertRange(375_000, 625_000);
    }

    @Test
    void nothingOverlapsInANarrowWindow() {
        Window window = browser.driver.manage().window();
        Dimension usual = window.getSize();
        window.setSize(new Dimension(640, 700));
        try {
            browser.open(pages.served().address());
            List<WebElement> parts =
                    browser.driver.findElements(By.cssSelector("header > *, main > *:not([hidden]), aside"));
            List<Rectangle> taken = new ArrayList<>();
            for (WebElement part : parts) {
                var place = part.getRect();
                Rectangle box = new Rectangle(place.x, place.y, place.width - 1, place.height - 1);
                assertThat(taken).noneMatch(box::intersects);
                assertThat(box.getMaxX()).isLessThan(640);
                taken.add(box);
            }
        } finally {
            window.setSize(usual);
        }
    }

    @ParameterizedTest
    @MethodSource("pages")
    void aSearchStepsThroughTheRecordsOfAName(URI page) {
        browser.open(page);
        browser.element("text").sendKeys("RUNN");
        List<String> ends = new ArrayList<>();
        for (String button : List.of("next", "next", "next", "previous")) {
            ends.add(browser.details(() -> browser.element(button).click()).get("End"));
        }
        assertThat(ends).containsExactly("600,000 ns", "200,000 ns", "800,000 ns", "200,000 ns");

        browser.element("text").clear();
        browser.element("text").sendKeys("value <", Keys.ENTER);
        browser.await(() -> browser.view().get("colour").equals("500"));
        browser.element("next").click();
        browser.await(() -> browser.element("found").getText().equals("There is no next one."));
        browser.element("text").sendKeys("nowhere", Keys.ENTER);
        browser.await(() -> browser.element("found").getText().startsWith("No state"));
    }

    @ParameterizedTest
    @MethodSource("pages")
    void theLongestOfASelectionAreRankedAndLeadToTheirPlace(URI page) {
        browser.open(page + "#selected=610000,900000");
        browser.element("longest").click();
        By entries = By.cssSelector("#found .share");
        browser.await(() -> !browser.driver.findElements(entries).isEmpty());
        assertThat(browser.driver.findElements(entries))
                .map(WebElement::getText)
                .containsExactly("500 µs", "100 µs", "50 µs");
        browser.change(() -> browser.driver.findElements(entries).get(2).click());
        assertRange(575_000, 675_000);
    }

    @Test
    void aPageOfALargeRunStaysSmallAndSaysWhatItDropped() throws IOException {
        Path run = new Workload().tasks(64).steps(1_000).generate(folder.resolve("run" + engine));
        Path page = folder.resolve("large.html");
        Product.run("view", run, "-o", page).assertDone();
        assertThat(Files.size(page)).isLessThan(20_000_000);
        browser.open(page.toUri());
        assertThat(browser.element("losses").getText()).contains("Messages are left out");
        assertThat(browser.element("report").getText()).contains("Load balance");
        browser.element("longest").click();
        browser.await(() -> browser.text("found").contains("MPI_"));
    }
}
