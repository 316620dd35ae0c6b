package mpj2prv.internal.timeline.figure;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import mpj2prv.internal.analysis.report.CodePaths;
import mpj2prv.internal.analysis.report.EfficiencyText;
import mpj2prv.internal.analysis.report.Flame;
import mpj2prv.internal.analysis.report.Question;
import mpj2prv.internal.analysis.report.Report;
import mpj2prv.internal.runtime.diagnostics.Failure;

/** The figures of a report. One that the trace cannot support is a {@link Failure} that says why. */
public enum ReportFigure {
    ACCOUNT,
    FLAME,
    DELAY,
    ITERATIONS,
    MESSAGES,
    SCALING;

    public static ReportFigure named(String word) {
        return Arrays.stream(values())
                .filter(figure -> figure.word().equals(word))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "expected account, flame, delay, iterations, messages or scaling before the ="));
    }

    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    public Set<Question.Extra> needs() {
        return switch (this) {
            case FLAME, DELAY -> Set.of(Question.Extra.PATHS);
            case MESSAGES -> Set.of(Question.Extra.MESSAGE_MATRIX);
            default -> Set.of();
        };
    }

    public boolean takes(int reports) {
        return (this == SCALING) == (reports > 1);
    }

    public Drawing of(List<Report> reports, boolean isWeak) {
        Report report = reports.get(0);
        return switch (this) {
            case ACCOUNT -> {
                require(report, report.focus().account().total().signum() > 0, "no thread's time can be accounted for");
                yield new AccountFigure(report);
            }
            case FLAME, DELAY -> {
                CodePaths paths = report.paths().orElseThrow();
                Flame root = this == FLAME ? paths.useful() : paths.delay();
                require(report, root.time() > 0, this == FLAME ? "it has no useful time" : "it loses no time");
                yield new FlameFigure(Drawing.nameOf(report), root);
            }
            case ITERATIONS -> {
                require(report, report.iterations().isPresent(), "no iterations were found, which -marker could mark");
                yield new IterationsFigure(
                        Drawing.nameOf(report), report.iterations().orElseThrow());
            }
            case MESSAGES -> {
                require(report, !report.matrix().orElseThrow().cells().isEmpty(), "no task sends to another");
                yield HeatMap.ofMessages(Drawing.nameOf(report), report.matrix().orElseThrow());
            }
            case SCALING ->
                new ScalingFigure(
                        EfficiencyText.scalingTable(reports, isWeak).rows(),
                        reports.stream().map(Drawing::nameOf).toList());
        };
    }

    private void require(Report report, boolean isMet, String lack) {
        if (!isMet) {
            throw Failure.in(report.trace(), lack, "leave out -figure " + word());
        }
    }
}
