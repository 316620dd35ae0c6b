package mpj2prv.internal.analysis.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import mpj2prv.internal.runtime.numbers.Units;
import mpj2prv.internal.runtime.text.Json;

/** Where the time of two runs differs. Times are per thread, so that runs of different sizes can be compared. */
public final class Comparison {
    private static final int VERSION = 1;
    private static final int LINES_SHOWN = 10;

    /** Exclusive times and counts. */
    private record Difference(String name, double a, double b, long countA, long countB) {
        double change() {
            return b - a;
        }

        Difference plus(Difference other) {
            return new Difference(name, a + other.a, b + other.b, countA + other.countA, countB + other.countB);
        }
    }

    private final Report a;
    private final Report b;
    private final Map<String, List<Difference>> tables = new LinkedHashMap<>();

    /** Both reports must hold the same tables. */
    public Comparison(Report a, Report b) {
        this.a = a;
        this.b = b;
        add(
                "state",
                report -> report.states().stream().map(state -> new Difference(state.name(), state.time(), 0, 0, 0)));
        for (String name : a.tables().keySet()) {
            add(
                    name,
                    report -> report.tables().get(name).lines().stream()
                            .map(line -> new Difference(line.name(), line.exclusive(), 0, line.count(), 0)));
        }
    }

    /** {@code lines} gives a report's totals in the places of A. */
    private void add(String name, Function<Report, Stream<Difference>> lines) {
        Map<String, Difference> byName = new TreeMap<>();
        lines.apply(a)
                .forEach(line -> byName.merge(
                        line.name,
                        new Difference(line.name, line.a / a.threads(), 0, line.countA, 0),
                        Difference::plus));
        lines.apply(b)
                .forEach(line -> byName.merge(
                        line.name,
                        new Difference(line.name, 0, line.a / b.threads(), 0, line.countA),
                        Difference::plus));
        tables.put(
                name,
                byName.values().stream()
                        .sorted(Comparator.comparingDouble(line -> -Math.abs(line.change())))
                        .toList());
    }

    private static String signed(double time) {
        return (time > 0 ? "+" : "") + Words.time(time);
    }

    /** With {@code whole}, no table is shortened. */
    public String text(boolean whole) {
        TextTable runs = new TextTable().row("", "A", "B", "B - A").row("Trace", a.trace(), b.trace());
        runs.row("Threads", String.valueOf(a.threads()), String.valueOf(b.threads()));
        runs.row("Elapsed time", Units.time(a.elapsed()), Units.time(b.elapsed()), signed((double)
                (b.elapsed() - a.elapsed())));
        runs.row(
                "Parallel efficiency",
                Words.percent(a.efficiency().parallel()),
                Words.percent(b.efficiency().parallel()));
        List<String> sections = new ArrayList<>(List.of(runs.toString()));
        tables.forEach((name, lines) -> {
            TextTable table = new TextTable().row("Time per thread by " + name, "A", "B", "B - A");
            lines.stream()
                    .limit(whole ? Long.MAX_VALUE : LINES_SHOWN)
                    .forEach(line ->
                            table.row(line.name, Words.time(line.a), Words.time(line.b), signed(line.change())));
            if (!lines.isEmpty()) {
                sections.add(table + ReportText.more(whole ? 0 : lines.size() - LINES_SHOWN));
            }
        });
        notes().forEach(note -> sections.add(ReportText.paragraph("", note)));
        return String.join("\n", sections);
    }

    private List<String> notes() {
        return a.tables().keySet().stream()
                .filter(name -> a.tables().get(name).lines().isEmpty()
                        != b.tables().get(name).lines().isEmpty())
                .map(name ->
                        "Only one of the two has events by " + name + ", so that table shows how they were traced.")
                .toList();
    }

    public Json.Fields json() {
        Json.Fields all = new Json.Fields();
        tables.forEach((name, lines) ->
                all.with(name, lines.stream().map(line -> json(line, a.tables().containsKey(name)))));
        return Json.with("version", VERSION)
                .with("a", json(a))
                .with("b", json(b))
                .with("tables", all)
                .with("notes", notes());
    }

    private static Json.Fields json(Difference line, boolean hasCounts) {
        Json.Fields times = Json.with("name", line.name)
                .with("a", Math.round(line.a))
                .with("b", Math.round(line.b))
                .with("difference", Math.round(line.b) - Math.round(line.a));
        return hasCounts ? times.with("countA", line.countA).with("countB", line.countB) : times;
    }

    private static Json.Fields json(Report report) {
        return Json.with("trace", report.trace())
                .with("threads", report.threads())
                .with("elapsed", report.elapsed());
    }
}
