package mpj2prv.internal.engine;

import java.util.List;
import mpj2prv.internal.edit.clocks.ClockRepair;
import mpj2prv.internal.merge.Anomalies;
import mpj2prv.internal.merge.plan.MergeJob;
import mpj2prv.internal.runtime.diagnostics.Tally;
import mpj2prv.internal.runtime.diagnostics.Terminal;
import mpj2prv.internal.runtime.numbers.Units;
import mpj2prv.internal.runtime.text.Json;

/** What rank 0 says at the end: warnings, the clock repair, and with {@code -v} or {@code -stats} the timings. */
final class Summary {
    private static final int NODES_SHOWN = 16;
    private static final double MILLION = 1e6;
    private static final double BILLION = 1e9;

    private final MergeJob job;
    private final ClockRepair repair;
    final Tally total = new Tally();
    private final List<Timings.OfRank> ranks;

    /** Gathers the ranks' anomalies and timings on rank 0. All ranks call this together. */
    Summary(MergeJob job, Tally own, Timings timings, ClockRepair repair) {
        this.job = job;
        this.repair = repair;
        ranks = job.ranks().collect(timings.finish());
        job.ranks().collect(own).forEach(total::addAll);
    }

    void print() {
        Terminal terminal = job.terminal();
        job.progress().clear();
        if (job.options().verbose) {
            for (Timings.Stage stage : ranks.get(0).stages()) {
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

    Json.Fields json() {
        Json.Fields all =
                Json.with("ranks", ranks.stream().map(Summary::json)).with("anomalies", Anomalies.json(total));
        return job.options().repairClocks ? all.with("clocks", json(repair)) : all;
    }

    private static Json.Fields json(Timings.OfRank rank) {
        Json.Fields stages = new Json.Fields();
        rank.stages().forEach(stage -> stages.with(stage.name(), json(stage)));
        return Json.with("host", rank.host())
                .with("threads", rank.threads())
                .with("memoryBytes", rank.memory())
                .with("readBytes", rank.read())
                .with("writtenBytes", rank.written())
                .with("sentBytes", rank.sent())
                .with("spilledBytes", rank.spilled())
                .with("spillFileBytes", rank.spillFile())
                .with("stages", stages);
    }

    private static Json.Fields json(Timings.Stage stage) {
        return Json.with("seconds", stage.nanoseconds() / BILLION)
                .with("messageSeconds", stage.waiting() / BILLION)
                .with("cpuSeconds", stage.cpu() / BILLION)
                .with("messages", stage.messages());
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
