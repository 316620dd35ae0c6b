package mpj2prv.viewing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mpj2prv.internal.trace.State;
import mpj2prv.support.Product;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openqa.selenium.Dimension;

/** At any zoom and fold, the legend is the report's and a click gives a record of the colour under the pointer. */
class RandomViewsTest extends InBrowsers {
    private static final int[] STATES = {1, 3, 4, 5, 13};
    private static final int[] CALLS = {0, 2, 1, 8, 10};
    private static final String[] CALL_NAMES = {"", "MPI_Recv", "MPI_Send", "MPI_Barrier", "MPI_Allreduce"};
    private static final int TASKS_PER_NODE = 2;
    private static final long END = 100_000_000;
    private static final int VIEWS = 8;

    @TempDir
    Path folder;

    /** Each as thread, label, begin and end. */
    private final Set<List<String>> records = new HashSet<>();

    /** Few rows of many records, which the index sums; a usual size; and more rows than pixels. */
    @ParameterizedTest
    @CsvSource({"2, 1, 15000", "12, 3, 300", "512, 2, 12"})
    void theLegendAndThePicksAreTrue(int tasks, int threads, int length) throws IOException {
        Random random = new Random(tasks);
        Path trace = write(random, tasks, threads, length);
        try (Pages pages = Pages.of(trace)) {
            int clicks = 0;
            Map<String, JsonObject> reports = new LinkedHashMap<>();
            for (int view = 0; view < VIEWS; view++) {
                long span = END >> random.nextInt(12) * (view == 0 ? 0 : 1);
                long from = random.nextLong(END - span + 1);
                // Whole nodes, in a number that the served page's lines of pixels divide.
                int nodes = tasks / TASKS_PER_NODE;
                int shown = view < 2 ? nodes : 1 + random.nextInt(Math.min(nodes, 30));
                int first = random.nextInt(nodes - shown + 1);
                int fold = view % 3;
                int rowsPerNode = new int[] {TASKS_PER_NODE * threads, TASKS_PER_NODE, 1}[fold];
                boolean ofCalls = view % 2 == 1;
                JsonObject report = Product.json(
                        "report",
                        trace,
                        "-from",
                        from + "ns",
                        "-to",
                        from + span + "ns",
                        "-tasks",
                        first * TASKS_PER_NODE + 1 + "-" + (first + shown) * TASKS_PER_NODE);
                String address = "#marks=none&colour=%s&fold=%s&from=%d&to=%d&firstRow=%d&rows=%d"
                        .formatted(
                                ofCalls ? "mpi" : "state",
                                List.of("thread", "task", "node").get(fold),
                                from,
                                from + span,
                                first * rowsPerNode,
                                shown * rowsPerNode);
                reports.put(address, report);
            }
            for (URI page : pages.both()) {
                browser.open(page);
                for (Map.Entry<String, JsonObject> view : reports.entrySet()) {
                    browser.moveTo(view.getKey());
                    assertLegend(view.getValue(), view.getKey().contains("mpi"), page + view.getKey());
                    clicks += assertPicks(random, page + view.getKey());
                }
            }
            assertThat(clicks).isGreaterThan(2 * VIEWS);
        }
    }

    private void assertLegend(JsonObject report, boolean ofCalls, String view) {
        Map<String, Double> shares = new HashMap<>(browser.shares());
        // Each share is rounded to a tenth.
        assertThat(shares.values().stream().mapToDouble(share -> share).sum())
                .as(view)
                .isCloseTo(100, within(0.051 * (shares.size() + 1)));
        double whole =
                report.get("elapsed").getAsDouble() * report.get("threads").getAsInt();
        shares.remove("Outside MPI");
        for (JsonElement each : report.getAsJsonArray(ofCalls ? "calls" : "states")) {
            String name = each.getAsJsonObject().get("name").getAsString().replace("Idle", "Idle (no state)");
            assertThat(Objects.requireNonNullElse(shares.remove(name), 0.0))
                    .as("%s in %s", name, view)
                    .isCloseTo(100 * each.getAsJsonObject().get("time").getAsDouble() / whole, within(0.11));
        }
        assertThat(shares.values()).as(view).allMatch(share -> share <= 0.1);
    }

    /** Clicks on pixels of one pure colour, and returns how many. */
    private int assertPicks(Random random, String view) {
        Dimension size = browser.element("plot").getSize();
        List<List<Integer>> places = Stream.generate(() ->
                        List.of(random.nextInt(Browser.NAMES_WIDTH, size.width - 20), random.nextInt(size.height - 30)))
                .limit(400)
                .toList();
        List<String> colours = browser.coloursAt(places);
        Map<String, String> names = browser.namesByColour();
        Set<String> tried = new HashSet<>();
        for (int i = 0; i < places.size() && tried.size() < 3; i++) {
            String name = names.get(colours.get(i));
            if (name != null && tried.add(name)) {
                Map<String, String> picked =
                        browser.pickPixel(places.get(i).get(0), places.get(i).get(1));
                assertThat(picked).as("%s in %s", places.get(i), view).containsEntry("Shows", name);
                assertThat(records.contains(Stream.of("Thread", "Shows", "Begin", "End")
                                .map(picked::get)
                                .toList()))
                        .as("%s", picked)
                        .isTrue();
            }
        }
        return tried.size();
    }

    private Path write(Random random, int tasks, int threads, int length) throws IOException {
        List<String> lines = new ArrayList<>();
        for (int thread = 0; thread < tasks * threads; thread++) {
            String name = "1." + (thread / threads + 1) + "." + (thread % threads + 1);
            String who = "0:" + name.replace('.', ':') + ":";
            long[] times = random.longs(length, 0, END).sorted().distinct().toArray();
            for (int i = 0; i + 1 < times.length; i++) {
                // Every other stretch is work. The rest are calls, or have no state.
                int kind = i % 2 == 0 ? 0 : random.nextInt(STATES.length + 1);
                if (kind < STATES.length) {
                    lines.add("1:" + who + times[i] + ":" + times[i + 1] + ":" + STATES[kind]);
                    note(name, State.numbered(STATES[kind]).orElseThrow().label(), times[i], times[i + 1]);
                }
                if (kind > 0 && kind < STATES.length) {
                    String type = kind < 3 ? ":50000001:" : ":50000002:";
                    lines.add("2:" + who + times[i] + type + CALLS[kind]);
                    lines.add("2:" + who + times[i + 1] + type + 0);
                    note(name, CALL_NAMES[kind], times[i], times[i + 1]);
                }
            }
        }
        lines.sort(Comparator.comparingLong(line -> Long.parseLong(line.split(":")[5])));
        int nodes = tasks / TASKS_PER_NODE;
        lines.add(
                0,
                "#Paraver (01/01/2024 at 00:00):%d_ns:%d(%s):1:%d(%s),0"
                        .formatted(
                                END,
                                nodes,
                                String.join(",", Collections.nCopies(nodes, "1")),
                                tasks,
                                IntStream.range(0, tasks)
                                        .mapToObj(task -> threads + ":" + (task / TASKS_PER_NODE + 1))
                                        .collect(Collectors.joining(","))));
        Files.writeString(folder.resolve("random.pcf"), SmallTrace.MPI_LABELS);
        return Files.write(folder.resolve("random.prv"), lines);
    }

    private void note(String thread, String label, long begin, long end) {
        records.add(List.of(
                "THREAD " + thread,
                label,
                String.format(Locale.US, "%,d ns", begin),
                String.format(Locale.US, "%,d ns", end)));
    }
}
