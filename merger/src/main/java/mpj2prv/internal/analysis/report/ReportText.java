package mpj2prv.internal.analysis.report;

import static mpj2prv.internal.analysis.report.Words.counted;
import static mpj2prv.internal.analysis.report.Words.decimal;
import static mpj2prv.internal.analysis.report.Words.percent;
import static mpj2prv.internal.analysis.report.Words.time;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import mpj2prv.internal.analysis.iterations.Iterations;
import mpj2prv.internal.runtime.base.Terminal;
import mpj2prv.internal.runtime.base.Units;
import org.apache.commons.text.WordUtils;

/** One report, for people. */
public final class ReportText {
    private static final int WIDTH = 100;
    private static final int CALLS_SHOWN = 5;
    private static final int PATH_SHOWN = 3;
    private static final int LINES_SHOWN = 20;

    private final Report report;
    private final boolean whole;
    private final List<String> sections = new ArrayList<>();

    private ReportText(Report report, boolean whole) {
        this.report = report;
        this.whole = whole;
    }

    /** Without {@code whole} it is about a screen long. {@code tables} are those of the report's that it shows. */
    public static String of(Report report, List<String> tables, boolean whole) {
        ReportText text = new ReportText(report, whole);
        text.addSummary();
        text.addDetails();
        tables.forEach(text::addTable);
        report.notes().forEach(note -> text.sections.add(paragraph("", note)));
        if (!whole) {
            text.sections.add("For more, add -all, or -by call, caller, function, region or an event type.\n");
        }
        return String.join("\n", text.sections);
    }

    static String paragraph(String opening, String text) {
        return opening
                + WordUtils.wrap(
                        Terminal.printable(text), WIDTH - opening.length(), "\n" + " ".repeat(opening.length()), false)
                + "\n";
    }

    static String more(int lines) {
        return lines > 0 ? "(" + lines + " more with -all)\n" : "";
    }

    private long limit(int shown) {
        return whole ? Long.MAX_VALUE : shown;
    }

    private String share(double time) {
        return percent(Efficiency.ratio(time, report.threadTime()));
    }

    private void addSummary() {
        sections.add(Terminal.printable(report.trace()) + ": " + counted(report.tasks(), "task") + ", "
                + counted(report.threads(), "thread") + ", from " + Units.time(report.from()) + " to "
                + Units.time(report.to()) + "\n");
        StringBuilder findings = new StringBuilder();
        for (int i = 0; i < report.findings().size(); i++) {
            Finding finding = report.findings().get(i);
            findings.append(paragraph((i + 1) + ". ", finding.text()) + "   "
                    + Terminal.printable(finding.view().command()) + "\n");
        }
        sections.add(
                findings.isEmpty()
                        ? "No finding: no single cause that the trace shows costs "
                                + Math.round(100 * Diagnosis.LEAST_SHARE) + "% of the time.\n"
                        : findings.toString());
        sections.add(EfficiencyText.of(report));
        Report.Useful useful = report.useful();
        String ofThreads = Double.isNaN(report.efficiency().parallel())
                ? ""
                : "Useful time per thread: mean " + time(useful.total() / useful.threads()) + ", most "
                        + time(useful.most()) + " (" + useful.mostThread() + "), least " + time(useful.least()) + " ("
                        + useful.leastThread() + ")\n";
        sections.add(ofThreads + report.iterations().map(ReportText::iterations).orElse(""));
        sections.removeIf(String::isEmpty);
    }

    private static String iterations(Report.Repeating part) {
        Iterations all = part.all();
        return counted(all.count(), "iteration") + " from " + Units.time(all.begin(all.first())) + " to "
                + Units.time(all.end(all.last())) + ": median " + Units.time(all.time(part.median())) + ", least "
                + Units.time(all.time(part.fastest())) + ", most " + Units.time(all.time(part.slowest())) + " (number "
                + part.slowest() + ")\n";
    }

    private void addDetails() {
        if (whole || report.calls().isEmpty()) {
            TextTable states = new TextTable().row("State", "Time", "Share");
            report.states().forEach(state -> states.row(state.name(), time(state.time()), share(state.time())));
            sections.add(states.toString());
        }
        if (!report.calls().isEmpty()) {
            TextTable calls = new TextTable().row("MPI call", "Time", "Share", "Calls", "Mean");
            report.calls().stream()
                    .limit(limit(CALLS_SHOWN))
                    .forEach(call -> calls.row(
                            call.name(),
                            time(call.time()),
                            share(call.time()),
                            String.valueOf(call.count()),
                            time(call.time() / (double) call.count())));
            sections.add(calls.toString());
            addWaits();
        }
        report.causes().criticalPath().ifPresent(this::addPath);
        if (whole && !report.bursts().isEmpty()) {
            TextTable bursts = new TextTable().row("Useful bursts", "Bursts", "Time", "Share");
            report.bursts()
                    .forEach(length -> bursts.row(
                            Units.time(length.least()) + " to " + Units.time(length.most()),
                            String.valueOf(length.count()),
                            time(length.total()),
                            share(length.total())));
            sections.add(bursts.toString());
        }
        if (whole && report.messages().count() > 0) {
            addMessages(report.messages());
        }
    }

    private void addWaits() {
        TextTable table = new TextTable().row("Waiting for", "Time", "Share", "Calls");
        addLateness(table, "Late senders", report.causes().lateSenders());
        addLateness(table, "Late receivers", report.causes().lateReceivers());
        report.causes().collectiveWaits().ifPresent(late -> addLateness(table, "Late members of collectives", late));
        sections.add(table.toString());
    }

    private void addLateness(TextTable table, String title, Report.Lateness late) {
        table.row(title, time(late.time()), share(late.time()), String.valueOf(late.calls()));
        late.culprits().stream()
                .limit(limit(1))
                .forEach(culprit -> table.row(
                        "  task " + culprit.task() + " at " + culprit.site(),
                        time(culprit.time()),
                        share(culprit.time())));
    }

    private void addPath(Report.Critical path) {
        TextTable table = new TextTable().row("Critical path", "Time", "Share");
        BiConsumer<String, Report.Share> row = (prefix, part) -> table.row(
                prefix + part.name(), Units.time(part.time()), percent(Efficiency.ratio((double) part.time(), (double)
                        path.time())));
        path.tasks().stream().limit(whole ? LINES_SHOWN : 1).forEach(task -> row.accept("  on task ", task));
        path.code().stream().limit(whole ? LINES_SHOWN : PATH_SHOWN).forEach(code -> row.accept("  ", code));
        sections.add(table.toString());
    }

    private void addMessages(Report.Messages messages) {
        TextTable sizes = new TextTable().row("Message size (bytes)", "Messages", "Volume");
        for (Report.SizeClass size : messages.sizes()) {
            sizes.row(
                    size.least() + (size.most() > size.least() ? " to " + size.most() : ""),
                    String.valueOf(size.count()),
                    Units.size(Math.round(size.total())));
        }
        sections.add(sizes.row("All", String.valueOf(messages.count()), Units.size(Math.round(messages.bytes())))
                .toString());
        TextTable pairs = new TextTable().row("Heaviest pairs of tasks", "Messages", "Volume");
        for (Report.Pair pair : messages.heaviestPairs()) {
            pairs.row(
                    pair.sender() + " -> " + pair.receiver(),
                    String.valueOf(pair.count()),
                    Units.size(Math.round(pair.bytes())));
        }
        sections.add(pairs.toString());
    }

    private void addTable(String name) {
        CodeTable code = report.tables().get(name);
        if (code.lines().isEmpty()) {
            sections.add(paragraph(
                    "",
                    "There is no table by " + name + ": "
                            + switch (name) {
                                case "call" -> "the trace has no MPI calls here.";
                                case "caller" -> "the trace has no call sites here. Enable <callers> in extrae.xml.";
                                case "function" ->
                                    "the trace has no functions here. Enable <user-functions> in extrae.xml, or try -by caller.";
                                case "region" -> "the trace has no OpenMP regions here.";
                                default -> "the trace has no such events here. mpj2prv inspect lists a trace's types.";
                            }));
            return;
        }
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
            table.row(cells);
        });
        sections.add(table + more(whole ? 0 : code.lines().size() - LINES_SHOWN));
    }
}
