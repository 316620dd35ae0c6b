package mpj2prv.internal.analysis.report;

import static mpj2prv.internal.analysis.report.Words.counted;
import static mpj2prv.internal.analysis.report.Words.decimal;
import static mpj2prv.internal.analysis.report.Words.percent;
import static mpj2prv.internal.analysis.report.Words.time;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;
import mpj2prv.internal.analysis.activity.TimelineLink;
import mpj2prv.internal.analysis.iterations.Iterations;
import mpj2prv.internal.runtime.numbers.Units;

/** The tables of one report, in the words that both the terminal and the timeline's page show. Without {@code whole}, each has only its first lines. */
public record ReportTables(Report report, boolean whole) {
    private static final int CALLS_SHOWN = 5;
    private static final int PATH_SHOWN = 3;

    /** The short form leaves out losses below this share. */
    private static final double LEAST_SHARE_SHOWN = 0.001;

    static final int LINES_SHOWN = 20;

    /** The heading of shares in the tables that cover the start-up too. All other shares are of the focus. */
    private static final String OF_RUN = "Of all";

    /** By their titles, without those that would be empty. Each has a row of headings. */
    public Map<String, TextTable> all() {
        Map<String, TextTable> all = new LinkedHashMap<>();
        all.put("Account", account());
        all.put("States", states());
        if (!report.calls().isEmpty()) {
            all.put("Waits", waits());
        }
        report.tables().forEach((name, code) -> all.put("By " + name, code(name, code)));
        all.put("I/O", fileAccesses());
        all.put("GPU", onDevices());
        report.causes().criticalPath().ifPresent(path -> {
            all.put("Critical path by task", pathByTask(path));
            all.put("Critical path by code", pathByCode(path));
        });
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

    public String noFinding() {
        return report.focus().account().total().signum() == 0
                ? "No finding: the trace has no thread whose time can be accounted for."
                : "No finding: the threads lose "
                        + percent(1
                                - report.focus()
                                        .share(report.focus().account().useful().doubleValue()))
                        + " of their time, and no single cause stands out.";
    }

    private long limit(int shown) {
        return whole ? Long.MAX_VALUE : shown;
    }

    private String share(double time) {
        return percent(Efficiency.ratio(time, report.threadTime()));
    }

    TextTable states() {
        TextTable table = new TextTable().row("State", "Time", OF_RUN);
        report.states()
                .forEach(state -> table.row(state.name(), time(state.time()), share(state.time()))
                        .linkedTo(new TimelineLink.LongestState(state.state())));
        return table;
    }

    TextTable account() {
        Focus focus = report.focus();
        TextTable table = new TextTable().row("The threads' time in the focus", "Time", "Share");
        BiConsumer<String, BigInteger> row =
                (title, time) -> table.row(title, time(time.doubleValue()), percent(focus.share(time.doubleValue())));
        if (focus.account().useful().signum() > 0) {
            row.accept("Useful", focus.account().useful());
        }
        for (Focus.Lost lost : focus.account().losses()) {
            if (whole || focus.share(lost.time().doubleValue()) >= LEAST_SHARE_SHOWN) {
                row.accept(lost.kind().title, lost.time());
                lost.link().ifPresent(table::linkedTo);
            }
        }
        return table;
    }

    private TextTable work(
            List<String> heading, List<Focus.Work> rows, Function<Focus.Work, List<String>> furtherCells) {
        TextTable table = new TextTable().row(heading);
        rows.stream()
                .limit(limit(CALLS_SHOWN))
                .forEach(work -> table.row(Stream.concat(
                                        Stream.of(
                                                work.name(),
                                                time(work.time()),
                                                percent(report.focus().share(work.time())),
                                                String.valueOf(work.count())),
                                        furtherCells.apply(work).stream())
                                .toList())
                        .linkedTo(work.link()));
        return table;
    }

    TextTable calls() {
        return work(
                List.of("MPI call", "Time", "Share", "Calls", "Mean"),
                report.focus().calls(),
                call -> List.of(time(call.time() / (double) call.count())));
    }

    private static String volume(Focus.Work work) {
        return work.bytes() == 0 ? Words.UNDEFINED : Units.size(Math.round(work.bytes()));
    }

    TextTable fileAccesses() {
        return work(
                List.of("I/O call", "Time", "Share", "Calls", "Volume", "Rate", "File"),
                report.focus().fileAccesses(),
                call -> List.of(volume(call), Words.rate(call.bytes(), call.time()), Words.files(call.files())));
    }

    TextTable onDevices() {
        TextTable table = new TextTable().row("Kernel or copy", "Time", "Calls", "Mean", "Volume", "Rate");
        report.focus().gpus().stream()
                .flatMap(gpus -> gpus.work().stream())
                .limit(limit(CALLS_SHOWN))
                .forEach(work -> table.row(
                                work.name(),
                                time(work.time()),
                                String.valueOf(work.count()),
                                time(work.time() / (double) work.count()),
                                volume(work),
                                Words.rate(work.bytes(), work.time()))
                        .linkedTo(work.link()));
        return table;
    }

    TextTable bursts() {
        TextTable table = new TextTable().row("Useful bursts", "Bursts", "Time", OF_RUN);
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
        TextTable table = new TextTable().row("Waiting directly for", "Time", "Share", "Calls");
        report.causes().lateSenders().ifPresent(late -> addLateness(table, "Late senders", late));
        report.causes().lateReceivers().ifPresent(late -> addLateness(table, "Late receivers", late));
        report.causes().collectiveWaits().ifPresent(late -> addLateness(table, "Late members of collectives", late));
        return table;
    }

    private void addLateness(TextTable table, String title, Report.Lateness late) {
        if (late.calls() > 0 || whole) {
            table.row(
                    title, time(late.time()), percent(report.focus().share(late.time())), String.valueOf(late.calls()));
        }
        late.lateCalls().stream()
                .limit(limit(1))
                .forEach(call -> table.row(
                                "  task " + call.task() + " at " + call.site(),
                                time(call.time()),
                                percent(report.focus().share(call.time())),
                                String.valueOf(call.calls()))
                        .linkedTo(call.link()));
    }

    TextTable pathByTask(Report.Critical path) {
        return path("Critical path by task", path.tasks(), whole ? LINES_SHOWN : 1);
    }

    TextTable pathByCode(Report.Critical path) {
        return path("Critical path by code", path.code(), whole ? LINES_SHOWN : PATH_SHOWN);
    }

    private TextTable path(String title, List<Report.Share> parts, int most) {
        TextTable table = new TextTable().row(title, "Time", "Share");
        parts.stream()
                .filter(part -> part.inFocus() > 0)
                .sorted(Comparator.comparingLong(part -> -part.inFocus()))
                .limit(most)
                .forEach(part -> table.row(
                                part.name(),
                                Units.time(part.inFocus()),
                                percent(Efficiency.ratio((double) part.inFocus(), (double)
                                        report.focus().elapsed())))
                        .linkedTo(part.link()));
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

    private TextTable samples(String name, CodeTable code) {
        TextTable table = new TextTable()
                .row("By " + name, "Samples", "Inclusive", "Exclusive", "Error", "Share", "Least", "Most", "On");
        code.lines().stream()
                .limit(limit(LINES_SHOWN))
                .forEach(line -> table.row(
                                line.name(),
                                String.valueOf(line.count()),
                                time(line.inclusive()),
                                time(line.exclusive()),
                                time(line.error()),
                                percent(report.focus().share(line.exclusive())),
                                Units.time(line.least()),
                                Units.time(line.most()),
                                line.mostThread())
                        .linkedTo(line.link()));
        return table;
    }

    TextTable code(String name, CodeTable code) {
        if (code.isOfSamples()) {
            return samples(name, code);
        }
        boolean hasIpc = code.lines().stream().anyMatch(line -> !Double.isNaN(line.ipc()));
        List<String> heading = new ArrayList<>(
                List.of("By " + name, "Count", "Inclusive", "Exclusive", OF_RUN, "Least", "Most", "On", "Waiting"));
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
