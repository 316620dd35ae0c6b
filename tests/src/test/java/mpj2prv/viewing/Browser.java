package mpj2prv.viewing;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.Point;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.remote.RemoteWebDriver;
import org.openqa.selenium.support.ui.FluentWait;
import org.openqa.selenium.support.ui.Select;

/** A headless browser on the timeline page. Rows count from 0, and a fraction is a place within a row. */
final class Browser implements AutoCloseable {
    // The page's layout, in pixels.
    static final int NAMES_WIDTH = 132;
    private static final int RIGHT_MARGIN = 18;
    private static final int ROW_HEIGHT = 72;

    final RemoteWebDriver driver;

    Browser(Engine engine) {
        driver = engine.start();
    }

    void open(Object address) {
        driver.get("about:blank");
        driver.get(address.toString());
        await(() -> view().containsKey("sort") && !text("report").startsWith("Working out") && isIdle());
    }

    /** Gives the open page another view, as its address would. */
    void moveTo(String view) {
        driver.executeScript("location.hash = arguments[0]", view);
        await(() -> view().containsKey("sort") && isIdle());
    }

    private boolean isIdle() {
        return "false".equals(element("plot").getDomAttribute("aria-busy"));
    }

    void await(BooleanSupplier condition) {
        new FluentWait<>(driver)
                .withTimeout(Duration.ofMinutes(1))
                .pollingEvery(Duration.ofMillis(20))
                .withMessage(() -> driver.getCurrentUrl() + "\n"
                        + driver.findElement(By.tagName("body")).getText())
                .until(unused -> condition.getAsBoolean());
    }

    /** The view as the address keeps it. */
    Map<String, String> view() {
        return Arrays.stream(StringUtils.split(StringUtils.substringAfter(driver.getCurrentUrl(), '#'), '&'))
                .map(pair -> pair.split("="))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
    }

    long number(String name) {
        return Long.parseLong(view().get(name));
    }

    /** Does something that changes the view, and waits for the new picture. */
    void change(Runnable gesture) {
        Map<String, String> before = view();
        gesture.run();
        await(() -> !view().equals(before) && isIdle());
    }

    void press(CharSequence key) {
        change(() -> element("plot").sendKeys(key));
    }

    WebElement element(String id) {
        return driver.findElement(By.id(id));
    }

    String text(String id) {
        return element(id).getText();
    }

    /** The first button with that text in a panel. */
    WebElement button(String panel, String text) {
        return element(panel).findElement(By.xpath(".//button[contains(., '" + text + "')]"));
    }

    void choose(String menu, String value) {
        change(() -> new Select(element(menu)).selectByValue(value));
    }

    void goTo(String place) {
        element("go").clear();
        change(() -> element("go").sendKeys(place, Keys.ENTER));
    }

    /** Waits for the selection's figures, and returns the name and the first figure of each line. */
    @SuppressWarnings("unchecked")
    List<String> efficiencies() {
        await(() -> text("report").contains("Load balance"));
        return (List<String>) driver.executeScript("""
        return [...document.querySelectorAll(".efficiency tr")].slice(1)
            .map(row => row.cells[0].textContent + " " + row.cells[1].textContent);""");
    }

    /** The colours of the plot's pixels at these places, each an x and a y, as {@link #colourAt} gives them. */
    @SuppressWarnings("unchecked")
    List<String> coloursAt(List<List<Integer>> places) {
        return (List<String>) driver.executeScript("""
        const pen = document.getElementById("plot").getContext("2d");
        return arguments[0].map(([x, y]) => pen.getImageData(x, y, 1, 1).data.slice(0, 3).join());""", places);
    }

    /** Clicks a pixel of the plot, and returns the details that appear. */
    Map<String, String> pickPixel(int x, int y) {
        driver.executeScript("document.getElementById('details').replaceChildren()");
        Point point = element("plot").getLocation().moveBy(x, y);
        return details(() -> new Actions(driver, Duration.ZERO)
                .moveToLocation(point.x, point.y)
                .click()
                .perform());
    }

    int x(long time) {
        int width = element("plot").getSize().width - NAMES_WIDTH - RIGHT_MARGIN;
        Map<String, String> view = view();
        long from = Long.parseLong(view.get("from"));
        return NAMES_WIDTH + (int) (width * (time - from) / (Long.parseLong(view.get("to")) - from));
    }

    Point at(long time, double row) {
        return element("plot").getLocation().moveBy(x(time), (int) (row * ROW_HEIGHT));
    }

    Actions pointTo(long time, double row) {
        Point point = at(time, row);
        return new Actions(driver, Duration.ZERO).moveToLocation(point.x, point.y);
    }

    /** Clicks, and returns the details that appear. */
    Map<String, String> pick(long time, double row) {
        return details(() -> pointTo(time, row).click().perform());
    }

    /** Does something that chooses another record, and returns its details. */
    Map<String, String> details(Runnable gesture) {
        String before = element("details").getText();
        gesture.run();
        await(() -> !element("details").getText().equals(before));
        return facts("details");
    }

    /** Of several records, the first one's. */
    Map<String, String> facts(String panel) {
        return pairs("#" + panel + " dt", "it.textContent", "it.nextElementSibling.innerText");
    }

    /** Two expressions of each element {@code it}, asked for at once. */
    @SuppressWarnings("unchecked")
    private Map<String, String> pairs(String selector, String key, String value) {
        return (Map<String, String>) driver.executeScript(
                "return Object.fromEntries([...document.querySelectorAll(arguments[0])].reverse().map(it => [%s, %s]));"
                        .formatted(key, value),
                selector);
    }

    /** The legend's shares in percent, by name. */
    Map<String, Double> shares() {
        return pairs("#legend .name", "it.textContent", "it.nextElementSibling.textContent").entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey,
                        pair -> Double.valueOf(pair.getValue().replace("%", ""))));
    }

    /** The legend's names by their colour, as {@link #colourAt} gives it. */
    Map<String, String> namesByColour() {
        return pairs(
                "#legend button:enabled .swatch",
                "it.style.backgroundColor.match(/[0-9]+/g).join()",
                "it.nextElementSibling.textContent");
    }

    /** As {@code red,green,blue}. */
    String colourAt(long time, double row) {
        return coloursAt(List.of(List.of(x(time), (int) (row * ROW_HEIGHT)))).get(0);
    }

    @Override
    public void close() {
        driver.quit();
    }
}
