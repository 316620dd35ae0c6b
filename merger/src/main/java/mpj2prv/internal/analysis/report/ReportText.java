package mpj2prv.internal.analysis.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import mpj2prv.internal.runtime.base.Terminal;
import mpj2prv.internal.runtime.base.Units;

/** Reports for people. */
public final class ReportText {
    private static final String UNDEFINED = "-";

    private ReportText() {}

    public static String of(Report report) {
        List<String> sections = new ArrayList<>();
        sections.add(Terminal.printable(report.trace()) + ": " + counted(report.tasks(), "task") + ", "
                + counted(report.threads(), "thread") + ", from " + time(report.from()) + " to " + time(report.to())
                + "\n");
        sections.add(efficiency(report));
        sections.add(useful(report));
        sections.add(states(report));
        if (!report.calls().isEmpty()) {
            sections.add(calls(report));
        }
        if (report.messages().count() > 0
                || report.lateSenders().calls() + report.lateReceivers().calls() > 0) {
            sections.add(waiting(report));
            sections.add(sizes(report.messages()));
            sections.add(pairs(report.messages()));
        }
        if (report.messages().backwards() > 0) {
            sections.add("The clocks disagree, which distorts the waiting times: "
                    + counted(report.messages().backwards(), "message")
                    + " arrived before being sent.\nAdd -repair-clocks.\n");
        }
        return String.join("\n", sections);
    }

    /** The scaling table: a column per run, each compared with the first. */
    public static String ofSeries(List<Report> reports, boolean weak) {
        Columns table = new Columns(reports);
        Function<Report, Scaling> scaling = run -> Scaling.of(run, reports.get(0), weak);
        table.add(weak ? "Weak scaling" : "Strong scaling", Report::trace);
        table.add("Tasks", run -> String.valueOf(run.tasks()));
        table.add("Threads", run -> String.valueOf(run.threads()));
        table.add("Elapsed time", run -> time(run.elapsed()));
        table.add("Speed-up", run -> decimal(scaling.apply(run).speedup()));
        table.add("Global efficiency", run -> percent(scaling.apply(run).global()));
        table.addEfficiency("  ");
        table.add("  Computation scalability", run -> percent(scaling.apply(run).computation()));
        table.add(
                "    Instruction scalability", run -> percent(scaling.apply(run).instructions()));
        table.add("    IPC scalability", run -> percent(scaling.apply(run).ipc()));
        table.add("    Frequency scalability", run -> percent(scaling.apply(run).frequency()));
        table.add("Useful IPC", run -> decimal(run.counters().ipc()));
        return table.table.toString();
    }

    /** A table with a column per report. Rows that are undefined for all are left out. */
    private record Columns(List<Report> reports, TextTable table) {
        Columns(List<Report> reports) {
            this(reports, new TextTable());
        }

        void add(String title, Function<Report, String> cell) {
            List<String> cells = reports.stream().map(cell).toList();
            if (!cells.stream().allMatch(UNDEFINED::equals)) {
                table.row(Stream.concat(Stream.of(title), cells.stream()).toList());
            }
        }

        void addEfficiency(String indent) {
            addLevel(indent, "Parallel efficiency", run -> Optional.of(run.efficiency()));
            addLevel(
                    indent + "  ",
                    "MPI parallel efficiency",
                    run -> run.factors().map(Report.Factors::mpi));
            addLevel(
                    indent + "  ",
                    "OpenMP parallel efficiency",
                    run -> run.factors().map(Report.Factors::openMp));
        }

        private void addLevel(String indent, String title, Function<Report, Optional<Efficiency>> level) {
            addMetric(indent + title, level, Efficiency::parallel);
            addMetric(indent + "  Load balance", level, Efficiency::loadBalance);
            addMetric(indent + "  Communication efficiency", level, Efficiency::communication);
        }

        private void addMetric(
                String title, Function<Report, Optional<Efficiency>> level, Function<Efficiency, Double> metric) {
            add(title, run -> percent(level.apply(run).map(metric).orElse(Double.NaN)));
        }
    }

    private static String efficiency(Report report) {
        Columns table = new Columns(List.of(report));
        table.addEfficiency("");
        table.add("Useful IPC", run -> decimal(run.counters().ipc()));
        return table.table.toString();
    }

    private static String useful(Report report) {
        Report.Useful useful = report.useful();
        return "Useful time per thread: mean " + Units.time(Math.round(useful.total() / report.threads())) + ", most "
                + Units.time(Math.round(useful.most())) + " (" + useful.mostThread() + "), least "
                + Units.time(Math.round(useful.least()))
                + " (" + useful.leastThread() + ")\n";
    }

    private static String states(Report report) {
        TextTable table = new TextTable().row("State", "Time", "Share");
        for (Report.StateTime state : report.states()) {
            table.row(state.name(), Units.time(Math.round(state.time())), share(state.time(), report));
        }
        return table.toString();
    }

    private static String calls(Report report) {
        TextTable table = new TextTable().row("MPI call", "Time", "Share", "Calls", "Mean");
        for (Report.CallTime call : report.calls()) {
            table.row(
                    call.name(),
                    Units.time(Math.round(call.time())),
                    share(call.time(), report),
                    String.valueOf(call.count()),
                    Units.time(Math.round(call.time() / (double) call.count())));
        }
        return table.toString();
    }

    private static String waiting(Report report) {
        TextTable table = new TextTable().row("Waiting for", "Time", "Share", "Calls");
        addLateness(table, "Late senders", report.lateSenders(), report);
        addLateness(table, "Late receivers", report.lateReceivers(), report);
        return table.toString();
    }

    private static void addLateness(TextTable table, String title, Report.Lateness late, Report report) {
        table.row(title, Units.time(Math.round(late.time())), share(late.time(), report), String.valueOf(late.calls()));
        for (Report.Culprit culprit : late.culprits()) {
            table.row(
                    "  task " + culprit.task(), Units.time(Math.round(culprit.time())), share(culprit.time(), report));
        }
    }

    private static String sizes(Report.Messages messages) {
        TextTable table = new TextTable().row("Message size (bytes)", "Messages", "Volume");
        for (Report.SizeClass size : messages.sizes()) {
            table.row(
                    size.least() + (size.most() > size.least() ? " to " + size.most() : ""),
                    String.valueOf(size.count()),
                    Units.size(Math.round(size.bytes())));
        }
        return table.row("All", String.valueOf(messages.count()), Units.size(Math.round(messages.bytes())))
                .toString();
    }

    private static String pairs(Report.Messages messages) {
        TextTable table = new TextTable().row("Heaviest pairs of tasks", "Messages", "Volume");
        for (Report.Pair pair : messages.heaviestPairs()) {
            table.row(
                    pair.sender() + " -> " + pair.receiver(),
                    String.valueOf(pair.count()),
                    Units.size(Math.round(pair.bytes())));
        }
        return table.toString();
    }

    private static String counted(long count, String thing) {
        return count + " " + thing + (count == 1 ? "" : "s");
    }

    private static String time(long nanoseconds) {
        return Units.time(nanoseconds);
    }

    private static String share(double time, Report report) {
        return percent(Efficiency.ratio(time, report.threadTime()));
    }

    private static String percent(double fraction) {
        return Double.isNaN(fraction) ? UNDEFINED : Units.decimal(100 * fraction, 1) + "%";
    }

    private static String decimal(double value) {
        return Double.isNaN(value) ? UNDEFINED : Units.decimal(value, 2);
    }
}
