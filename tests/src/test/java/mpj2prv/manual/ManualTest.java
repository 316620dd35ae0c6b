package mpj2prv.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import mpj2prv.internal.runtime.diagnostics.Anomaly;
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
        Map<String, String> usages = new LinkedHashMap<>();
        Map<String, List<String>> commandsByOption = new LinkedHashMap<>();
        for (String command : List.of("merge", "inspect", "check", "diff", "report", "view")) {
            String help = Product.run(command.equals("merge") ? "-h" : command, "-h")
                    .assertDone()
                    .out();
            String[] parts = help.split("(?m)^(?=  -)");
            usages.put(command, parts[0]);
            for (int i = 1; i < parts.length; i++) {
                commandsByOption
                        .computeIfAbsent(parts[i].stripTrailing() + "\n", any -> new ArrayList<>())
                        .add(command);
            }
        }
        Map<List<String>, String> sections = new LinkedHashMap<>();
        usages.forEach((command, usage) -> sections.put(List.of(command), usage));
        commandsByOption.forEach((option, commands) -> sections.merge(commands, option, String::concat));
        sections.forEach((commands, lines) -> text.append("\n### ")
                .append(commands.size() == 1 ? "The command " : "Shared by ")
                .append(String.join(", ", commands))
                .append("\n\n```\n" + lines.stripTrailing() + "\n```\n"));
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
