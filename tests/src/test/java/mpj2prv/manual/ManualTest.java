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
import mpj2prv.internal.cfg.semantic.Combination;
import mpj2prv.internal.cfg.semantic.Compose;
import mpj2prv.internal.cfg.semantic.Keyword;
import mpj2prv.internal.cfg.semantic.Operation;
import mpj2prv.internal.cfg.semantic.Statistic;
import mpj2prv.internal.cfg.semantic.ThreadFunction;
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
        for (String command : List.of("merge", "inspect", "check", "diff", "report", "view", "paramedir")) {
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
    void theFunctionsOfConfigurationsAreCurrent() throws IOException {
        StringBuilder text = new StringBuilder(
                "# The functions of configurations\n\nThis page is generated from the tables in `cfg/semantic`. [Configurations](configurations.md) says how they are used.\nA function's value is 0 wherever its row says nothing else. p is its parameter, and \"listed\" means among p's values.\n");
        addFunctions(
                text,
                "Thread functions",
                "They turn a thread's records into intervals. \"Next\" is the next event that passes the filter.",
                ThreadFunction.values());
        addFunctions(text, "Composes", "They change each interval's value v.", Compose.values());
        addFunctions(
                text,
                "Combinations",
                "They give a task, an application or a node a value from those of its children.",
                Combination.values());
        addFunctions(
                text,
                "Derived windows",
                "a and b are the values of the two parents, times their factors.",
                Operation.values());
        addFunctions(
                text,
                "Statistics",
                "The time is cut at every boundary of the table's windows, and each piece goes to one cell.",
                Statistic.values());
        assertCurrent("functions.md", text.toString());
    }

    private static void addFunctions(StringBuilder text, String title, String purpose, Keyword[] all) {
        text.append("\n## " + title + "\n\n" + purpose + "\n\n| Name | Value |\n| --- | --- |\n");
        Arrays.stream(all).forEach(one -> text.append("| `" + one.word() + "` | " + one.meaning() + " |\n"));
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
