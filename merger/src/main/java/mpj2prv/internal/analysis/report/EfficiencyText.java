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

/** The table of efficiencies: of one run and its iterations, or with a column for each run of a series. */
public final class EfficiencyText {
    private final TextTable table = new TextTable();
    private final List<Report> reports;

    /** The efficiency within the iterations, which a single run shows in a second column. */
    private final Optional<Efficiency> repeating;

    private EfficiencyText(List<Report> reports, Optional<Efficiency> repeating) {
        this.reports = reports;
        this.repeating = repeating;
    }

    static TextTable of(Report report) {
        EfficiencyText text = new EfficiencyText(
                List.of(report),
                report.iterations().map(Report.Repeating::efficiency).filter(part -> !Double.isNaN(part.parallel())));
        text.repeating.ifPresent(part -> text.table.row("", "All", "Iterations"));
        text.addEfficiencies("");
        text.add("Useful IPC", run -> decimal(run.counters().ipc()));
        return text.table;
    }

    /** The scaling table. Each run is compared with the first. */
    public static String ofSeries(List<Report> reports, boolean weak) {
        EfficiencyText text = new EfficiencyText(reports, Optional.empty());
        Function<Report, Scaling> scaling = run -> Scaling.of(run, reports.get(0), weak);
        text.add(weak ? "Weak scaling" : "Strong scaling", Report::trace);
        text.add("Tasks", run -> String.valueOf(run.tasks()));
        text.add("Threads", run -> String.valueOf(run.threads()));
        text.add("Elapsed time", run -> Units.time(run.elapsed()));
        text.add("Speed-up", run -> decimal(scaling.apply(run).speedup()));
        text.add("Global efficiency", run -> percent(scaling.apply(run).global()));
        text.addEfficiencies("  ");
        text.add("  Computation scalability", run -> percent(scaling.apply(run).computation()));
        text.add(
                "    Instruction scalability", run -> percent(scaling.apply(run).instructions()));
        text.add("    IPC scalability", run -> percent(scaling.apply(run).ipc()));
        text.add("    Frequency scalability", run -> percent(scaling.apply(run).frequency()));
        text.add("Useful IPC", run -> decimal(run.counters().ipc()));
        List<String> sections = new ArrayList<>(List.of(text.table.toString()));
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

    /** A row that is undefined for all runs is left out. */
    private void add(String title, Function<Report, String> cell, String... further) {
        List<String> cells =
                Stream.concat(reports.stream().map(cell), Stream.of(further)).toList();
        if (!cells.stream().allMatch(Words.UNDEFINED::equals)) {
            table.row(Stream.concat(Stream.of(title), cells.stream()).toList());
        }
    }

    private void addEfficiencies(String indent) {
        boolean openMp =
                reports.stream().anyMatch(run -> !Double.isNaN(run.factors().serialFraction()));
        addLevel(indent, "Parallel efficiency", run -> Optional.of(run.efficiency()), repeating);
        addLevel(indent + "  ", "MPI parallel efficiency", run -> run.factors().mpi(), Optional.empty());
        addLevel(
                indent + "  ",
                (openMp ? "OpenMP" : "Threads'") + " parallel efficiency",
                run -> run.factors().threads(),
                Optional.empty());
        add(indent + "OpenMP serial fraction", run -> percent(run.factors().serialFraction()));
    }

    private void addLevel(
            String indent, String title, Function<Report, Optional<Efficiency>> level, Optional<Efficiency> further) {
        BiConsumer<String, Function<Efficiency, Double>> metric = (name, value) -> add(
                indent + name,
                run -> percent(level.apply(run).map(value).orElse(Double.NaN)),
                further.map(value).map(Words::percent).stream().toArray(String[]::new));
        metric.accept(title, Efficiency::parallel);
        metric.accept("  Load balance", Efficiency::loadBalance);
        metric.accept("  Communication efficiency", Efficiency::communication);
        metric.accept("    Serialisation", Efficiency::serialisation);
        metric.accept("    Transfer", Efficiency::transfer);
    }
}
