package mpj2prv.viewing;

import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** A class that extends this runs its tests once in each browser. */
@ParameterizedClass
@EnumSource(Engine.class)
abstract class InBrowsers {
    static Browser browser;

    @Parameter
    Engine engine;

    @BeforeParameterizedClassInvocation
    static void startBrowser(Engine chosen) {
        browser = new Browser(chosen);
    }

    @AfterParameterizedClassInvocation
    static void stopBrowser() {
        if (browser != null) {
            browser.close();
            browser = null;
        }
    }
}
