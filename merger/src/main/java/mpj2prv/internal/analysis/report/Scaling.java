package mpj2prv.internal.analysis.report;

/** How a run compares with the first of its series. 1 is ideal for all but the speed-up. */
public record Scaling(
        double speedup, double global, double computation, double instructions, double ipc, double frequency) {

    /** In a weak series the work is expected to grow with the threads; in a strong one, to stay the same. */
    public static Scaling of(Report run, Report first, boolean weak) {
        if (run.hasFixedTimes()) {
            // The same stretch of time holds different work in each run. Only the rates can be compared.
            double none = Double.NaN;
            return new Scaling(
                    none,
                    none,
                    none,
                    none,
                    Efficiency.ratio(run.counters().ipc(), first.counters().ipc()),
                    none);
        }
        double work = weak ? (double) run.useful().threads() / first.useful().threads() : 1;
        double computation =
                work * Efficiency.ratio(first.useful().total(), run.useful().total());
        double ipc = Efficiency.ratio(run.counters().ipc(), first.counters().ipc());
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
}
