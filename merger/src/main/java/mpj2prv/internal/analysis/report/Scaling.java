package mpj2prv.internal.analysis.report;

import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;

/** How a run's focus compares with that of the first of its series. 1 is ideal for all but the speed-up. */
public record Scaling(
        double speedup, double global, double computation, double instructions, double ipc, double frequency) {
    private static final double NEARLY_CONSTANT = 0.9;

    /** In a weak series the work is expected to grow with the threads; in a strong one, to stay the same. */
    public static Scaling of(Report report, Report firstReport, boolean weak) {
        Focus run = report.focus();
        Focus first = firstReport.focus();
        double ipc = Efficiency.ratio(run.counters().ipc(), first.counters().ipc());
        if (report.hasFixedTimes()) {
            // The same stretch of time holds different work in each run. Only the rates can be compared.
            double none = Double.NaN;
            return new Scaling(none, none, none, none, ipc, none);
        }
        double work = weak ? (double) run.useful().threads() / first.useful().threads() : 1;
        double computation =
                work * Efficiency.ratio(first.useful().total(), run.useful().total());
        double instructions = Double.isNaN(ipc)
                ? Double.NaN
                : work
                        * Efficiency.ratio(
                                first.counters().instructions(), run.counters().instructions());
        return new Scaling(
                work * Efficiency.ratio((double) first.elapsed(), (double) run.elapsed()),
                run.efficiency().parallel() * computation,
                computation,
                instructions,
                ipc,
                Efficiency.ratio(computation, instructions * ipc));
    }

    /**
     * As in BasicAnalysis, a series is weak if two of three figures do not fall as the threads grow: the elapsed time, and a thread's
     * useful time and instructions. It goes by the smallest and the largest run.
     */
    public static boolean looksWeak(List<Report> series) {
        Comparator<Focus> byThreads =
                Comparator.comparingInt(run -> run.useful().threads());
        Focus small = series.stream().map(Report::focus).min(byThreads).orElseThrow();
        Focus large = series.stream().map(Report::focus).max(byThreads).orElseThrow();
        double growth = (double) large.useful().threads() / small.useful().threads();
        // With few more threads, even perfect strong scaling would stay above the usual bound.
        double least = Math.max(NEARLY_CONSTANT, 1 / Math.sqrt(growth));
        return growth > 1
                && !series.get(0).hasFixedTimes()
                && DoubleStream.of(
                                        Efficiency.ratio((double) large.elapsed(), (double) small.elapsed()),
                                        Efficiency.ratio(
                                                        large.useful().total(),
                                                        small.useful().total())
                                                / growth,
                                        Efficiency.ratio(
                                                        large.counters().instructions(),
                                                        small.counters().instructions())
                                                / growth)
                                .filter(ratio -> ratio > least)
                                .count()
                        >= 2;
    }
}
