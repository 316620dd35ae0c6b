package mpj2prv.internal.analysis.report;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import mpj2prv.internal.runtime.numbers.Units;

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

    public void write(JsonWriter out) throws IOException {
        out.beginObject().name("version").value(VERSION);
        writeRun(out.name("a"), a);
        writeRun(out.name("b"), b);
        out.name("tables").beginObject();
        for (Map.Entry<String, List<Difference>> table : tables.entrySet()) {
            out.name(table.getKey()).beginArray();
            for (Difference line : table.getValue()) {
                out.beginObject().name("name").value(line.name);
                out.name("a").value(Math.round(line.a)).name("b").value(Math.round(line.b));
                out.name("difference").value(Math.round(line.b) - Math.round(line.a));
                if (a.tables().containsKey(table.getKey())) {
                    out.name("countA").value(line.countA).name("countB").value(line.countB);
                }
                out.endObject();
            }
            out.endArray();
        }
        out.endObject().name("notes").beginArray();
        for (String note : notes()) {
            out.value(note);
        }
        out.endArray().endObject();
    }

    private static void writeRun(JsonWriter out, Report report) throws IOException {
        out.beginObject().name("trace").value(report.trace()).name("threads").value(report.threads());
        out.name("elapsed").value(report.elapsed()).endObject();
    }
}
