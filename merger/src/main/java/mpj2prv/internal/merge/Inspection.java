package mpj2prv.internal.merge;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import mpj2prv.internal.formats.extrae.RecordFile;
import mpj2prv.internal.formats.extrae.Releases;
import mpj2prv.internal.merge.match.Halves;
import mpj2prv.internal.merge.match.Matching;
import mpj2prv.internal.merge.options.MergeOptions;
import mpj2prv.internal.merge.plan.Losses;
import mpj2prv.internal.merge.plan.MergeJob;
import mpj2prv.internal.merge.plan.Part;
import mpj2prv.internal.merge.plan.Plan;
import mpj2prv.internal.merge.plan.Task;
import mpj2prv.internal.merge.translate.Model;
import mpj2prv.internal.merge.translate.Translation;
import mpj2prv.internal.merge.unify.JoinedDefinitions;
import mpj2prv.internal.runtime.diagnostics.Tally;
import mpj2prv.internal.runtime.diagnostics.Terminal;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.numbers.Units;
import mpj2prv.internal.runtime.ranks.Ranks;
import mpj2prv.internal.runtime.text.Json;
import mpj2prv.internal.trace.CutOptions;

/** {@code inspect}: reads a run as a salvaging merge would, writes nothing, and says what it found. */
public final class Inspection {
    /** What the JVM itself takes beside {@code -maxmem}. */
    private static final long JVM_BYTES = 120L << 20;

    private final MergeJob job;
    private final Plan plan;
    private final Tally tally = new Tally();

    private final long messages;
    private final long endTime;
    private final long textBytes;
    private final long storedBytes;
    private final Set<String> models = new LinkedHashSet<>();
    private final String release;
    private final long records;

    private Inspection(MergeJob job) {
        this.job = job;
        job.progress().begin("inspect");
        plan = Plan.agreeOn(job, tally);
        Translation translation = Merge.translation(job, plan, true, tally);
        Volume volume = new Volume(plan);

        Halves halves = new Halves(job, plan);
        translation.run(volume::newOutput, CutOptions.NO_END, halves, tally);
        Matching.run(job, plan, halves, volume::newOutput, tally);
        JoinedDefinitions joined = new JoinedDefinitions(job.ranks(), translation.findings(), new int[0], tally);
        joined.checkTasks(job.ranks(), plan, new Losses(true, tally));
        Ranks ranks = job.ranks();
        messages = ranks.sum(volume.messages());
        endTime = ranks.max(translation.findings().endTime());
        textBytes = ranks.sum(volume.textBytes());
        storedBytes = ranks.sum(volume.storedBytes());
        ranks.sendToRoot(tally, tally::addAll);
        int row = 0;
        for (Model model : translation.catalog().models()) {
            if (IntStream.range(row, row + model.rows().size()).anyMatch(joined.all::saw)) {
                models.add(model.name());
            }
            row += model.rows().size();
        }
        release = ranks.isRoot() ? release(joined) : "";
        records = plan.tasks().stream()
                .flatMap(task -> task.allFiles().stream())
                .mapToLong(RecordFile::records)
                .sum();
        job.progress().clear();
    }

    /** The options must allow a salvage. All ranks call this together. */
    public static void run(MergeOptions options, RankContext context, boolean json) {
        Inspection found = new Inspection(new MergeJob(options, context));
        if (options.verbose) {
            context.reportReading(Plan.bytesOf(found.plan.ownTasks()));
        }
        if (context.ranks().isRoot()) {
            context.terminal().out().print(json ? Json.of(found.json()) : Terminal.printable(found.text()));
        }
    }

    private String release(JoinedDefinitions joined) {
        for (Task task : plan.tasks()) {
            if (task.threads().get(0).has(Part.SYMBOLS)) {
                String exact = Releases.exactVersion(task.mappings(task.symbols(0, new Tally()), new Tally()));
                return exact.isEmpty()
                        ? Releases.describe(
                                joined.all.outcomes().get(task.index()).releases())
                        : exact;
            }
        }
        return "unknown";
    }

    private long memoryBytes() {
        return JVM_BYTES + Math.min(job.budget().bytes(), 2 * storedBytes);
    }

    private long spillBytes() {
        return Math.max(0, storedBytes - job.budget().storeBytes());
    }

    private String text() {
        List<String> problems = Anomalies.lines(tally);
        return "Applications:       " + plan.inventory().applications().size()
                + "\nTasks:              " + plan.tasks().size()
                + "\nThreads:            " + plan.layout().rows()
                + "\nNodes:              " + plan.layout().hosts().size()
                + "\nExtrae release:     " + release
                + "\nProgramming models: " + String.join(", ", models)
                + "\nRecords:            " + records + " in " + Units.size(Plan.bytesOf(plan.tasks()))
                + "\nMessages:           " + messages
                + "\nDuration:           " + Units.time(endTime)
                + "\nDisk for the trace: about " + Units.size(textBytes)
                + "\nDisk for spills:    at most about " + Units.size(spillBytes())
                + "\nMemory on one rank: about " + Units.size(memoryBytes()) + ", with -maxmem "
                + (job.budget().bytes() >> 20)
                + "\nProblems:           "
                + (problems.isEmpty()
                        ? "none"
                        : tally.hasLoss()
                                ? "part of the run is lost; -salvage merges the rest"
                                : "none that stops a merge")
                + "\n" + problems.stream().map(line -> line.indent(2)).collect(Collectors.joining());
    }

    private Json.Fields json() {
        Json.Fields needs = Json.with("traceBytes", textBytes)
                .with("spillBytes", spillBytes())
                .with("memoryBytes", memoryBytes());
        return Json.with("applications", plan.inventory().applications().size())
                .with("tasks", plan.tasks().size())
                .with("threads", plan.layout().rows())
                .with("nodes", plan.layout().hosts().size())
                .with("release", release)
                .with("models", models)
                .with("records", records)
                .with("inputBytes", Plan.bytesOf(plan.tasks()))
                .with("messages", messages)
                .with("durationNs", endTime)
                .with("needs", needs)
                .with("complete", !tally.hasLoss())
                .with("problems", Anomalies.json(tally));
    }
}
