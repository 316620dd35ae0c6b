package mpj2prv.viewing;

import mpj2prv.support.Needs;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.firefox.FirefoxDriver;
import org.openqa.selenium.firefox.FirefoxOptions;
import org.openqa.selenium.firefox.GeckoDriverService;
import org.openqa.selenium.remote.RemoteWebDriver;

/** The browsers that the page is tested in, both headless. */
enum Engine {
    CHROMIUM,
    FIREFOX;

    RemoteWebDriver start() {
        return this == CHROMIUM ? chromium() : firefox();
    }

    private static RemoteWebDriver chromium() {
        ChromeOptions options = new ChromeOptions()
                .setBinary(Needs.program("chromium").toFile())
                .addArguments(
                        "--headless=new",
                        "--window-size=1400,800",
                        "--disable-background-networking",
                        "--disable-dev-shm-usage");
        if (Needs.isRoot()) {
            // Chromium does not start as root otherwise.
            options.addArguments("--no-sandbox");
        }
        return new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(Needs.program("chromedriver").toFile())
                        .build(),
                options);
    }

    private static RemoteWebDriver firefox() {
        FirefoxOptions options = new FirefoxOptions()
                .setBinary(Needs.program("firefox-esr"))
                .addArguments("-headless", "--width=1400", "--height=800");
        return new FirefoxDriver(
                new GeckoDriverService.Builder()
                        .usingDriverExecutable(Needs.program("geckodriver").toFile())
                        .build(),
                options);
    }
}
