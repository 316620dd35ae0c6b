package mpj2prv.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import mpj2prv.internal.runtime.base.Anomaly;
import mpj2prv.support.Product;
import org.junit.jupiter.api.Test;

/** The pages that are generated from the product must not drift from it. */
class ManualTest {
    private static final Path DOCS = Product.ROOT.resolve("docs");

    private static void assertCurrent(String page, String text) throws IOException {
        if (System.getenv("MPJ2PRV_UPDATE_DOCS") != null) {
            Files.writeString(DOCS.resolve(page), text);
        }
        assertThat(DOCS.resolve(page)).as("MPJ2PRV_UPDATE_DOCS=1 rewrites it").hasContent(text);
    }

    @Test
    void theEventReferenceIsCurrent() throws IOException {
        assertCurrent("events.md", EventReference.text());
    }

    @Test
    void theOptionsAreThoseOfTheHelp() throws IOException {
        String page = Files.readString(DOCS.resolve("options.md"));
        StringBuilder text =
                new StringBuilder(page.substring(0, page.indexOf("## Every option"))).append("## Every option\n");
        for (String command : List.of("-h", "inspect", "check", "diff", "report", "view")) {
            text.append("\n```\n")
                    .append(Product.run(command, "-h").assertDone().out())
                    .append("```\n");
        }
        assertCurrent("options.md", text.toString());
    }

    @Test
    void everyAnomalyIsExplained() {
        assertThat(DOCS.resolve("failures.md"))
                .content()
                .contains(Arrays.stream(Anomaly.values())
                        .map(anomaly -> "`" + anomaly.label() + "`")
                        .toList());
    }
}
