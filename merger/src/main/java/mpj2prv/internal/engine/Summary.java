package mpj2prv.internal.engine;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import mpj2prv.internal.edit.clocks.ClockRepair;
import mpj2prv.internal.edit.clocks.Drift;
import mpj2prv.internal.merge.Anomalies;
import mpj2prv.internal.merge.plan.MergeJob;
import mpj2prv.internal.runtime.diagnostics.Tally;
import mpj2prv.internal.runtime.diagnostics.Terminal;
import mpj2prv.internal.runtime.numbers.Units;

/** What rank 0 says at the end: warnings, the clock repair, and with {@code -v} or {@code -stats} the timings. */
final class Summary {
    private static final int NODES_SHOWN = 16;
    private static final double MILLION = 1e6;
    private static final double BILLION = 1e9;

    private final MergeJob job;
    private final ClockRepair repair;
    private final Tally total = new Tally();
    private final List<Timings.OfRank> ranks;

    /** Gathers the ranks' anomalies and timings on rank 0. All ranks call this together. */
    Summary(MergeJob job, Tally own, Timings timings, ClockRepair repair) {
        this.job = job;
        this.repair = repair;
        ranks = job.ranks().collect(timings.finish());
        job.ranks().collect(own).forEach(total::addAll);
    }

    Tally tally() {
        return total;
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

    void write(JsonWriter out) throws IOException {
        out.beginObject().name("ranks").beginArray();
        for (Timings.OfRank rank : ranks) {
            out.beginObject().name("host").value(rank.host()).name("threads").value(rank.threads());
            out.name("memoryBytes").value(rank.memory()).name("readBytes").value(rank.read());
            out.name("writtenBytes").value(rank.written()).name("sentBytes").value(rank.sent());
            out.name("spilledBytes").value(rank.spilled());
            out.name("spillFileBytes").value(rank.spillFile()).name("stages").beginObject();
            for (Timings.Stage stage : rank.stages()) {
                out.name(stage.name()).beginObject().name("seconds").value(stage.nanoseconds() / BILLION);
                out.name("messageSeconds").value(stage.waiting() / BILLION);
                out.name("cpuSeconds").value(stage.cpu() / BILLION);
                out.name("messages").value(stage.messages()).endObject();
            }
            out.endObject().endObject();
        }
        Anomalies.write(total, out.endArray().name("anomalies"));
        if (job.options().repairClocks) {
            out.name("clocks").beginObject().name("backwardMessages").value(repair.backward());
            out.name("largestCorrectionNs")
                    .value(repair.largestCorrection())
                    .name("largestShiftNs")
                    .value(repair.largestShift());
            out.name("nodes").beginObject();
            for (Map.Entry<String, Drift> node : repair.drifts().entrySet()) {
                out.name(node.getKey())
                        .beginObject()
                        .name("offsetNs")
                        .value(node.getValue().offset());
                out.name("driftPpm").value(node.getValue().rate() * MILLION).endObject();
            }
            out.endObject().endObject();
        }
        out.endObject();
    }
}
