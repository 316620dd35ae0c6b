package mpj2prv.viewing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import mpj2prv.support.Product;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.openqa.selenium.By;
import org.openqa.selenium.Dimension;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.interactions.WheelInput;
import org.openqa.selenium.support.ui.Select;

/** How the page moves under the user's hand, and what it shows where it is short of room, scripts or answers. */
class GesturesAndLayoutTest extends OnTenSteps {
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
}
