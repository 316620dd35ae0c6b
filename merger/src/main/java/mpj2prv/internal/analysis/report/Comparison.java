package mpj2prv.internal.analysis.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import mpj2prv.internal.runtime.numbers.Units;
import mpj2prv.internal.runtime.text.Json;

/** Where the time of two runs differs. Times are per thread, so that runs of different sizes can be compared. */
public final class Comparison {
    private static final int VERSION = 1;
    private static final int LINES_SHOWN = 10;
    private static final String LOSS = "loss";
    private static final String WORK = "work";

    /** Exclusive times and counts. */
    record Difference(String name, double a, double b, long countA, long countB) {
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

    /** Both reports must hold the same tables, and their {@link CodePaths}. */
    public Comparison(Report a, Report b) {
        this.a = a;
        this.b = b;
        add(
                LOSS,
                report -> report.focus().account().losses().stream()
                        .map(lost ->
                                new Difference(lost.kind().title, lost.time().doubleValue(), 0, 0, 0)));
        add(
                WORK,
                report -> report.paths().orElseThrow().stretches().entrySet().stream()
                        .map(work -> new Difference(work.getKey(), work.getValue(), 0, 0, 0)));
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
        List<Map<String, String>> common = SiteMatching.commonNames(
                lines.apply(a).map(Difference::name).collect(Collectors.toSet()),
                lines.apply(b).map(Difference::name).collect(Collectors.toSet()));
        Map<String, Difference> byName = new TreeMap<>();
        Stream.concat(
                        lines.apply(a)
                                .map(line -> new Difference(
                                        common.get(0).getOrDefault(line.name, line.name),
                                        line.a / a.threads(),
                                        0,
                                        line.countA,
                                        0)),
                        lines.apply(b)
                                .map(line -> new Difference(
                                        common.get(1).getOrDefault(line.name, line.name),
                                        0,
                                        line.a / b.threads(),
                                        0,
                                        line.countA)))
                .forEach(line -> byName.merge(line.name, line, Difference::plus));
        tables.put(
                name,
                byName.values().stream()
                        .sorted(Comparator.comparingDouble(line -> -Math.abs(line.change())))
                        .toList());
    }

    /** The share by which the focus of B is longer than that of A. NaN where the two cannot be compared. */
    public double slowdown() {
        return a.hasFixedTimes()
                ? Double.NaN
                : Efficiency.ratio(
                                (double) b.focus().elapsed(), (double) a.focus().elapsed())
                        - 1;
    }

    private List<String> summary() {
        return new Changes(a, b).sentences(slowdown(), tables.get(LOSS), tables.get(WORK));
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
        List<String> sections = new ArrayList<>(List.of(
                summary().stream()
                        .map(sentence -> ReportText.paragraph("", sentence))
                        .collect(Collectors.joining()),
                runs.toString()));
        tables.forEach((name, lines) -> {
            TextTable table = new TextTable()
                    .row(
                            name.equals(WORK) ? "Useful time per thread by code" : "Time per thread by " + name,
                            "A",
                            "B",
                            "B - A");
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
                .with("slowdown", Double.isNaN(slowdown()) ? null : slowdown())
                .with("summary", summary())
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
                .with("elapsed", report.elapsed())
                .with("focus", report.focus().elapsed());
    }
}
