package mpj2prv.internal.analysis.report;

import static mpj2prv.internal.analysis.report.Words.counted;
import static mpj2prv.internal.analysis.report.Words.decimal;
import static mpj2prv.internal.analysis.report.Words.percent;
import static mpj2prv.internal.analysis.report.Words.time;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import mpj2prv.internal.analysis.activity.TimelineLink;
import mpj2prv.internal.analysis.iterations.Iterations;
import mpj2prv.internal.runtime.numbers.Units;

/** The tables of one report, in the words that both the terminal and the timeline's page show. Without {@code whole}, each has only its first lines. */
public record ReportTables(Report report, boolean whole) {
    private static final int CALLS_SHOWN = 5;
    private static final int PATH_SHOWN = 3;
    static final int LINES_SHOWN = 20;

    /** By their titles, without those that would be empty. Each has a row of headings. */
    public Map<String, TextTable> all() {
        Map<String, TextTable> all = new LinkedHashMap<>();
        all.put("States", states());
        if (!report.calls().isEmpty()) {
            all.put("Waits", waits());
        }
        report.tables().forEach((name, code) -> all.put("By " + name, code(name, code)));
        report.causes().criticalPath().ifPresent(path -> all.put("Critical path", path(path)));
        report.iterations().ifPresent(part -> all.put("Iterations", iterations(part)));
        all.put("Bursts", bursts());
        if (report.messages().count() > 0) {
            all.put("Message sizes", sizes());
            all.put("Heaviest pairs", pairs());
        }
        all.values().removeIf(table -> table.rows().size() == 1);
        return all;
    }

    public TextTable efficiency() {
        return EfficiencyText.of(report);
    }

    public static String noFinding() {
        return "No finding: no single cause that the trace shows costs " + Math.round(100 * Diagnosis.LEAST_SHARE)
                + "% of the time.";
    }

    private long limit(int shown) {
        return whole ? Long.MAX_VALUE : shown;
    }

    private String share(double time) {
        return percent(Efficiency.ratio(time, report.threadTime()));
    }

    TextTable states() {
        TextTable table = new TextTable().row("State", "Time", "Share");
        report.states()
                .forEach(state -> table.row(state.name(), time(state.time()), share(state.time()))
                        .linkedTo(new TimelineLink.LongestState(state.state())));
        return table;
    }

    TextTable calls() {
        TextTable table = new TextTable().row("MPI call", "Time", "Share", "Calls", "Mean");
        report.calls().stream()
                .limit(limit(CALLS_SHOWN))
                .forEach(call -> table.row(
                        call.name(),
                        time(call.time()),
                        share(call.time()),
                        String.valueOf(call.count()),
                        time(call.time() / (double) call.count())));
        return table;
    }

    TextTable bursts() {
        TextTable table = new TextTable().row("Useful bursts", "Bursts", "Time", "Share");
        for (Report.SizeClass length : report.bursts()) {

            table.row(
                            Units.time(length.least()) + " to " + Units.time(length.most()),
                            String.valueOf(length.count()),
                            time(length.total()),
                            share(length.total()))
                    .linkedTo(length.largest().asWork());
        }
        return table;
    }

    TextTable waits() {
        TextTable table = new TextTable().row("Waiting for", "Time", "Share", "Calls");
        addLateness(table, "Late senders", report.causes().lateSenders());
        addLateness(table, "Late receivers", report.causes().lateReceivers());
        report.causes().collectiveWaits().ifPresent(late -> addLateness(table, "Late members of collectives", late));
        return table;
    }

    private void addLateness(TextTable table, String title, Report.Lateness late) {
        table.row(title, time(late.time()), share(late.time()), String.valueOf(late.calls()));
        late.culprits().stream()
                .limit(limit(1))
                .forEach(culprit -> table.row(
                                "  task " + culprit.task() + " at " + culprit.site(),
                                time(culprit.time()),
                                share(culprit.time()))
                        .linkedTo(culprit.link()));
    }

    TextTable path(Report.Critical path) {
        TextTable table = new TextTable().row("Critical path", "Time", "Share");
        BiConsumer<String, Report.Share> row = (prefix, part) -> table.row(
                        prefix + part.name(),
                        Units.time(part.time()),
                        percent(Efficiency.ratio((double) part.time(), (double) path.time())))
                .linkedTo(part.link());
        path.tasks().stream().limit(whole ? LINES_SHOWN : 1).forEach(task -> row.accept("  on task ", task));
        path.code().stream().limit(whole ? LINES_SHOWN : PATH_SHOWN).forEach(code -> row.accept("  ", code));
        return table;
    }

    private TextTable iterations(Report.Repeating part) {
        Iterations all = part.all();
        TextTable table = new TextTable().row("Of " + counted(all.count(), "iteration"), "Number", "Begin", "Time");
        BiConsumer<String, Integer> row = (name, number) -> table.row(
                        name, String.valueOf(number), Units.time(all.begin(number)), Units.time(all.time(number)))
                .linkedTo(new TimelineLink.Work(TimelineLink.NO_THREAD, all.begin(number), all.end(number)));
        row.accept("Slowest", part.slowest());
        row.accept("Median", part.median());
        row.accept("Fastest", part.fastest());
        return table;
    }

    TextTable sizes() {
        Report.Messages messages = report.messages();
        TextTable table = new TextTable().row("Message size (bytes)", "Messages", "Volume");
        for (Report.SizeClass size : messages.sizes()) {

            table.row(
                            size.least() + (size.most() > size.least() ? " to " + size.most() : ""),
                            String.valueOf(size.count()),
                            Units.size(Math.round(size.total())))
                    .linkedTo(size.largest().asCall());
        }
        return table.row("All", String.valueOf(messages.count()), Units.size(Math.round(messages.bytes())));
    }

    TextTable pairs() {
        TextTable table = new TextTable().row("Heaviest pairs of tasks", "Messages", "Volume");
        for (Report.Pair pair : report.messages().heaviestPairs()) {
            table.row(
                            pair.sender() + " -> " + pair.receiver(),
                            String.valueOf(pair.count()),
                            Units.size(Math.round(pair.bytes())))
                    .linkedTo(pair.link());
        }
        return table;
    }

    TextTable code(String name, CodeTable code) {
        boolean hasIpc = code.lines().stream().anyMatch(line -> !Double.isNaN(line.ipc()));
        List<String> heading = new ArrayList<>(
                List.of("By " + name, "Count", "Inclusive", "Exclusive", "Share", "Least", "Most", "On", "Waiting"));
        heading.addAll(hasIpc ? List.of("IPC") : List.of());
        heading.addAll(whole ? code.counters() : List.of());
        TextTable table = new TextTable().row(heading);
        code.lines().stream().limit(limit(LINES_SHOWN)).forEach(line -> {
            List<String> cells = new ArrayList<>(List.of(
                    line.name(),
                    String.valueOf(line.count()),
                    time(line.inclusive()),
                    time(line.exclusive()),
                    share(line.exclusive()),
                    Units.time(line.least()),
                    Units.time(line.most()),
                    line.mostThread(),
                    time(line.waiting())));
            cells.addAll(hasIpc ? List.of(decimal(line.ipc())) : List.of());
            line.counters().stream()
                    .limit(whole ? Long.MAX_VALUE : 0)
                    .forEach(total -> cells.add(Units.decimal(total, 0)));
            table.row(cells).linkedTo(line.link());
        });
        return table;
    }
}
