package mpj2prv.internal.engine;

import java.util.List;
import mpj2prv.internal.edit.clocks.ClockRepair;
import mpj2prv.internal.merge.Anomalies;
import mpj2prv.internal.merge.plan.MergeJob;
import mpj2prv.internal.runtime.diagnostics.Tally;
import mpj2prv.internal.runtime.diagnostics.Terminal;
import mpj2prv.internal.runtime.job.Stages;
import mpj2prv.internal.runtime.numbers.Units;
import mpj2prv.internal.runtime.text.Json;

/** What rank 0 says at the end: warnings, the clock repair, and with {@code -v} the timings. */
final class Summary {
    private static final int NODES_SHOWN = 16;
    private static final double MILLION = 1e6;
    private static final double BILLION = 1e9;

    private final MergeJob job;
    private final ClockRepair repair;
    final Tally total = new Tally();

    /** Gathers the ranks' anomalies on rank 0. All ranks call this together. */
    Summary(MergeJob job, Tally own, ClockRepair repair) {
        this.job = job;
        this.repair = repair;
        job.ranks().collect(own).forEach(total::addAll);
    }

    void print(List<RankStatistics> ranks) {
        Terminal terminal = job.terminal();
        job.progress().clear();
        if (job.options().verbose) {
            for (Stages.Stage stage : ranks.get(0).stages()) {
                terminal.say(stage.name() + ": " + Units.decimal(stage.nanoseconds() / BILLION, 3) + " s");
            }
            for (int rank = 0; rank < ranks.size(); rank++) {
                terminal.err()
                        .println("rank " + rank + ": read " + ranks.get(rank).read() + " bytes, wrote "
                                + ranks.get(rank).written() + " bytes");
            }
        }
        printWarnings();
    }

    void printWarnings() {
        Terminal terminal = job.terminal();
        job.progress().clear();
        if (job.options().repairClocks) {
            printRepair(terminal);
        }
        for (String line : Anomalies.lines(total)) {
            terminal.say("warning: " + line);
        }
    }

    private void printRepair(Terminal terminal) {
        if (repair.backward() == 0) {
            terminal.say("clocks: no message arrives before it was sent, so no time was moved");
            return;
        }
        terminal.say("clocks: " + repair.backward()
                + " messages arrived before they were sent; removing drift moved times by up to "
                + Units.time(repair.largestCorrection()) + ", and forward shifts by up to "
                + Units.time(repair.largestShift()));
        repair.drifts().entrySet().stream()
                .filter(node -> node.getValue().offset() != 0 || node.getValue().rate() != 0)
                .limit(job.options().verbose ? Long.MAX_VALUE : NODES_SHOWN)
                .forEach(node -> terminal.say("clocks: " + node.getKey() + " has an offset of "
                        + Units.time(Math.round(node.getValue().offset())) + " and a drift of "
                        + Units.decimal(node.getValue().rate() * MILLION, 3) + " ppm"));
    }

    /** What {@code -stats} gives beside the ranks. */
    Json.Fields json() {
        Json.Fields all = Json.with("anomalies", Anomalies.json(total));
        return job.options().repairClocks ? all.with("clocks", json(repair)) : all;
    }

    private static Json.Fields json(ClockRepair repair) {
        Json.Fields nodes = new Json.Fields();
        repair.drifts()
                .forEach((node, drift) -> nodes.with(
                        node, Json.with("offsetNs", drift.offset()).with("driftPpm", drift.rate() * MILLION)));
        return Json.with("backwardMessages", repair.backward())
                .with("largestCorrectionNs", repair.largestCorrection())
                .with("largestShiftNs", repair.largestShift())
                .with("nodes", nodes);
    }
}
