package mpj2prv.internal.analysis.report;

import static mpj2prv.internal.analysis.report.Words.counted;
import static mpj2prv.internal.analysis.report.Words.time;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import mpj2prv.internal.analysis.iterations.Iterations;
import mpj2prv.internal.analysis.samples.Profile;
import mpj2prv.internal.runtime.diagnostics.Terminal;
import mpj2prv.internal.runtime.numbers.Units;
import org.apache.commons.text.WordUtils;

/** One report, for people. */
public final class ReportText {
    private static final int WIDTH = 100;
    private static final int CALLS_OF_ITERATION = 6;

    private final Report report;
    private final boolean whole;
    private final ReportTables tables;
    private final List<String> sections = new ArrayList<>();

    private ReportText(Report report, boolean whole) {
        this.report = report;
        this.whole = whole;
        tables = new ReportTables(report, whole);
    }

    /** Without {@code whole} it is about a screen long. {@code tables} are those of the report's that it shows. */
    public static String of(Report report, List<String> tables, boolean whole) {
        ReportText text = new ReportText(report, whole);
        text.addSummary();
        text.addDetails();
        tables.forEach(text::addTable);
        report.notes().forEach(note -> text.sections.add(paragraph("", note)));
        if (!whole) {
            text.sections.add(
                    "For more, add -all, or -by call, caller, function, region, sample, line, path or an event type.\n");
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

    private void addSummary() {
        Focus focus = report.focus();
        sections.add(Terminal.printable(report.trace()) + ": " + counted(report.tasks(), "task") + ", "
                + counted(report.threads(), "thread") + ", from " + Units.time(report.from()) + " to "
                + Units.time(report.to())
                + (focus.elapsed() < report.elapsed()
                        ? "; the focus is " + Units.time(focus.from()) + " to " + Units.time(focus.to())
                        : "")
                + "\n");
        StringBuilder findings = new StringBuilder();
        for (int i = 0; i < report.findings().size(); i++) {
            Finding finding = report.findings().get(i);
            findings.append(paragraph((i + 1) + ". ", finding.text())
                    + (finding.path().size() > 1
                            ? paragraph("   Path: ", String.join(Profile.BETWEEN_FRAMES, finding.path()))
                            : "")
                    + "   " + Terminal.printable(finding.view().command()) + "\n");
        }
        sections.add(findings.isEmpty() ? tables.noFinding() + "\n" : findings.toString());
        add(tables.account());
        add(tables.efficiency());
        Report.Useful useful = focus.useful();
        String ofThreads = Double.isNaN(focus.efficiency().parallel())
                ? ""
                : "Useful time per thread: mean " + time(useful.total() / useful.threads()) + ", most "
                        + time(useful.most()) + " (" + useful.mostThread() + "), least " + time(useful.least()) + " ("
                        + useful.leastThread() + ")\n";
        String ofNetwork = focus.idealTime().stream()
                .filter(unused -> !focus.calls().isEmpty() && !focus.sharesCores())
                .mapToObj(ideal -> "An ideal network would save " + Units.time(Math.max(0, focus.elapsed() - ideal))
                        + " of the focus' " + Units.time(focus.elapsed()) + "\n")
                .collect(Collectors.joining());
        sections.add(ofThreads
                + ofNetwork
                + report.iterations().map(ReportText::iterations).orElse(""));
        sections.removeIf(String::isEmpty);
    }

    private static String iterations(Report.Repeating part) {
        Iterations all = part.all();
        return counted(all.count(), "iteration") + " from " + Units.time(all.begin(all.first())) + " to "
                + Units.time(all.end(all.last())) + ": median " + Units.time(all.time(part.median())) + ", least "
                + Units.time(all.time(part.fastest())) + ", most " + Units.time(all.time(part.slowest())) + " (number "
                + part.slowest() + ")\n"
                + (all.calls().isEmpty() ? "" : paragraph("The usual iteration: ", unit(all.calls())));
    }

    private static String unit(Map<String, Integer> calls) {
        return calls.entrySet().stream()
                        .limit(CALLS_OF_ITERATION)
                        .map(call -> call.getKey() + (call.getValue() > 1 ? " " + call.getValue() + " times" : ""))
                        .collect(Collectors.joining(", "))
                + (calls.size() > CALLS_OF_ITERATION ? ", and " + (calls.size() - CALLS_OF_ITERATION) + " more" : "");
    }

    /** A table that has only its headings is left out. */
    private void add(TextTable table) {
        if (table.rows().size() > 1) {
            sections.add(table.toString());
        }
    }

    private void addDetails() {
        if (whole || report.focus().account().total().signum() == 0) {
            add(tables.states());
        }
        if (!report.calls().isEmpty()) {
            add(tables.calls());
            add(tables.waits());
        }
        if (whole
                || report.focus().fileAccesses().stream()
                        .anyMatch(work -> report.focus().share(work.time()) >= Diagnosis.LEAST_SHARE)) {
            add(tables.fileAccesses());
        }
        add(tables.onDevices());
        report.causes().criticalPath().ifPresent(path -> {
            add(tables.pathByTask(path));
            add(tables.pathByCode(path));
        });
        if (whole && !report.bursts().isEmpty()) {
            add(tables.bursts());
        }
        if (whole && report.messages().count() > 0) {
            add(tables.sizes());
            add(tables.pairs());
        }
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
                                    "the trace has no instrumented functions here. Enable <user-functions> in extrae.xml, or try -by sample or -by caller.";
                                case "sample", "line", "path" ->
                                    "the trace has no samples in the useful time here. Enable <sampling> in extrae.xml.";
                                case "region" -> "the trace has no OpenMP regions here.";
                                default -> "the trace has no such events here. mpj2prv inspect lists a trace's types.";
                            }));
            return;
        }
        sections.add(tables.code(name, code) + more(whole ? 0 : code.lines().size() - ReportTables.LINES_SHOWN));
    }
}
