package mpj2prv.internal.analysis.report;

import static mpj2prv.internal.analysis.report.Words.decimal;
import static mpj2prv.internal.analysis.report.Words.percent;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;
import mpj2prv.internal.runtime.numbers.Units;

/** The table of efficiencies: of one run's focus, iterations and whole time, or with a column for the focus of each run of a series. */
public final class EfficiencyText {
    /** A factor this near to 1 would be shown as 100.0%. */
    private static final double NEGLIGIBLE = 0.0005;

    /** What one column shows. Only a focus has the factors of threads and GPUs. */
    private record Column(Efficiency efficiency, Optional<Report.Factors> factors, double ipc, Optional<Focus> focus) {
        static Column of(Focus focus) {
            return new Column(
                    focus.efficiency(),
                    Optional.of(focus.factors()),
                    focus.counters().ipc(),
                    Optional.of(focus));
        }
    }

    private final TextTable table = new TextTable();
    private final List<Column> columns = new ArrayList<>();

    private EfficiencyText() {}

    static TextTable of(Report report) {
        EfficiencyText text = new EfficiencyText();
        List<String> heading = new ArrayList<>(List.of("Efficiency", "Focus"));
        text.columns.add(Column.of(report.focus()));
        report.iterations()
                .map(Report.Repeating::efficiency)
                .filter(part -> !Double.isNaN(part.parallel()))
                .ifPresent(part -> {
                    heading.add("Iterations");
                    text.columns.add(new Column(part, Optional.empty(), Double.NaN, Optional.empty()));
                });
        if (report.focus().elapsed() < report.elapsed()) {
            heading.add("Whole run");
            text.columns.add(new Column(
                    report.efficiency(),
                    Optional.of(report.factors()),
                    report.counters().ipc(),
                    Optional.empty()));
        }
        text.table.row(heading);
        text.addEfficiencies("");
        text.add("Useful IPC", column -> decimal(column.ipc));
        return text.table.rows().size() == 1 ? new TextTable() : text.table;
    }

    /** The scaling table. Each run is compared with the first. */
    public static TextTable scalingTable(List<Report> reports, boolean weak) {
        EfficiencyText text = new EfficiencyText();
        reports.forEach(run -> text.columns.add(Column.of(run.focus())));
        BiConsumer<String, Function<Report, String>> row =
                (title, cell) -> text.add(title, reports.stream().map(cell).toList());
        Function<Report, Scaling> scaling = run -> Scaling.of(run, reports.get(0), weak);
        row.accept(weak ? "Weak scaling" : "Strong scaling", Report::trace);
        row.accept("Tasks", run -> String.valueOf(run.tasks()));
        row.accept("Threads", run -> String.valueOf(run.threads()));
        row.accept("Time of the focus", run -> Units.time(run.focus().elapsed()));
        row.accept("Speed-up", run -> decimal(scaling.apply(run).speedup()));
        row.accept("Global efficiency", run -> percent(scaling.apply(run).global()));
        text.addEfficiencies("  ");
        row.accept(
                "  Computation scalability", run -> percent(scaling.apply(run).computation()));
        row.accept(
                "    Instruction scalability", run -> percent(scaling.apply(run).instructions()));
        row.accept("    IPC scalability", run -> percent(scaling.apply(run).ipc()));
        row.accept(
                "    Frequency scalability", run -> percent(scaling.apply(run).frequency()));
        text.add("Useful IPC", column -> decimal(column.ipc));
        return text.table;
    }

    /** The same with its notes. */
    public static String ofSeries(List<Report> reports, boolean weak) {
        List<String> sections =
                new ArrayList<>(List.of(scalingTable(reports, weak).toString()));
        if (reports.get(0).hasFixedTimes()) {
            sections.add(ReportText.paragraph(
                    "",
                    "There is no speed-up or scalability: the same -from and -to hold different work in each run."
                            + " Choose the same work with -iterations or -between."));
        }
        reports.forEach(run ->
                run.notes().forEach(note -> sections.add(ReportText.paragraph("", run.trace() + ": " + note))));
        return String.join("\n", sections);
    }

    /** A row that is undefined in all columns is left out. */
    private void add(String title, List<String> cells) {
        if (!cells.stream().allMatch(Words.UNDEFINED::equals)) {
            table.row(Stream.concat(Stream.of(title), cells.stream()).toList());
        }
    }

    private void add(String title, Function<Column, String> cell) {
        add(title, columns.stream().map(cell).toList());
    }

    private <T> void add(String title, Function<Column, Optional<T>> part, Function<T, Double> factor) {
        add(title, column -> percent(part.apply(column).map(factor).orElse(Double.NaN)));
    }

    private void addEfficiencies(String indent) {
        addLevel(indent, "Parallel efficiency", column -> Optional.of(column.efficiency));
        addLevel(indent + "  ", "MPI parallel efficiency", column -> column.factors.flatMap(Report.Factors::mpi));
        boolean openMp = columns.stream()
                .anyMatch(column -> column.factors
                        .filter(factors -> !Double.isNaN(factors.serialFraction()))
                        .isPresent());
        Function<Column, Optional<Focus.ThreadFactors>> threads = column -> column.focus.flatMap(Focus::threadFactors);
        add(
                indent + (openMp ? "  OpenMP" : "  Threads'") + " parallel efficiency",
                column -> threads.apply(column)
                        .map(Focus.ThreadFactors::parallel)
                        .or(() ->
                                column.factors.flatMap(Report.Factors::threads).map(Efficiency::parallel)),
                parallel -> parallel);
        add(indent + "    Serial parts", threads, Focus.ThreadFactors::serial);
        add(indent + "    Balance of threads", threads, Focus.ThreadFactors::balance);
        add(indent + "    Scheduling and locks", threads, Focus.ThreadFactors::scheduling);
        add(
                indent + "    Other losses",
                threads,
                factors -> Math.abs(factors.other() - 1) < NEGLIGIBLE ? Double.NaN : factors.other());
        add(indent + "OpenMP serial fraction", column -> column.factors, Report.Factors::serialFraction);
        Function<Column, Optional<Focus.Gpus>> gpus = column -> column.focus.flatMap(Focus::gpus);
        add(indent + "GPU parallel efficiency", gpus, Focus.Gpus::parallel);
        add(indent + "  Load balance", gpus, Focus.Gpus::loadBalance);
        add(indent + "  Communication efficiency", gpus, Focus.Gpus::communication);
        add(indent + "  Orchestration", gpus, Focus.Gpus::orchestration);
    }

    private void addLevel(String indent, String title, Function<Column, Optional<Efficiency>> level) {
        add(indent + title, level, Efficiency::parallel);
        add(indent + "  Load balance", level, Efficiency::loadBalance);
        add(indent + "  Communication efficiency", level, Efficiency::communication);
        add(indent + "    Serialisation", level, Efficiency::serialisation);
        add(indent + "    Transfer", level, Efficiency::transfer);
        add(indent + "    I/O and flushes", level, Efficiency::io);
        add(indent + "    Offloading", level, Efficiency::offload);
    }
}
