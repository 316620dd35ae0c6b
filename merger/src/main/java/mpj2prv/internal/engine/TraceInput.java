package mpj2prv.internal.engine;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.UnaryOperator;
import mpj2prv.internal.analysis.iterations.Iterations;
import mpj2prv.internal.edit.CutLimits;
import mpj2prv.internal.edit.Cutter;
import mpj2prv.internal.edit.Disambiguator;
import mpj2prv.internal.edit.Markers;
import mpj2prv.internal.edit.clocks.ClockRepair;
import mpj2prv.internal.formats.paraver.Importer;
import mpj2prv.internal.formats.paraver.PcfReader;
import mpj2prv.internal.formats.paraver.TraceFile;
import mpj2prv.internal.merge.Merge;
import mpj2prv.internal.merge.models.Models;
import mpj2prv.internal.merge.options.MergeOptions;
import mpj2prv.internal.merge.plan.MergeJob;
import mpj2prv.internal.runtime.bytes.ByteText;
import mpj2prv.internal.runtime.diagnostics.Anomaly;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.diagnostics.Tally;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.job.Stages;
import mpj2prv.internal.trace.CutOptions;
import mpj2prv.internal.trace.Definitions;
import mpj2prv.internal.trace.Labels;
import mpj2prv.internal.trace.Role;
import mpj2prv.internal.trace.Roles;
import mpj2prv.internal.trace.Span;
import mpj2prv.internal.trace.segments.Facts;
import mpj2prv.internal.trace.segments.Trace;
import mpj2prv.internal.trace.segments.TraceTool;

/**
 * One input of a command, a run or a trace file, on its way to a stored {@link Trace}. All ranks call its methods
 * together.
 */
public final class TraceInput {
    /**
     * The trace, and the time that the options choose. Unless the trace is for analysis, it has been cut to that time.
     */
    public record Opened(Trace trace, Span span) {}

    final MergeJob job;
    final Tally tally = new Tally();
    private final Stages stages;
    ClockRepair repair = ClockRepair.NONE;

    /** Exactly one of these two is present. */
    final Optional<Merge> run;

    private final Optional<Path> path;
    private final CutOptions cut;
    private final Purpose purpose;
    private final UnaryOperator<String> decoding;
    private TraceFile file;
    private Opened opened;
    private long readBytes;

    /** Plans the merge of a run. Nothing else is read yet. {@code path} is present for a trace file. */
    public TraceInput(MergeOptions options, CutOptions cut, Optional<Path> path, Purpose purpose, RankContext context) {
        job = new MergeJob(options, context);
        this.cut = cut;
        this.path = path;
        this.purpose = purpose;
        decoding = purpose.interprets() ? ByteText::decode : UnaryOperator.identity();
        stages = context.stages();
        stages.begin("plan");
        run = path.isPresent() ? Optional.empty() : Optional.of(new Merge(job, needsAllCounters(), tally));
    }

    /**
     * Reads the input, once, and applies the options in the one order that all commands share. So a filter never
     * changes the span, and the span's times are those of the repaired clocks.
     *
     * @param extraLabels on rank 0, the user's own, in the form of a {@code .pcf}
     */
    Opened open(String extraLabels) {
        Trace trace = path.isPresent() ? importFile(extraLabels) : merge(extraLabels);
        stages.noteRead(readBytes);
        if (job.options().repairClocks) {
            stages.begin("repair");
            ClockRepair.Result repaired = ClockRepair.apply(trace);
            trace = repaired.trace();
            repair = repaired.repair();
        }
        trace = purpose.interprets() ? Disambiguator.apply(trace, false) : trace;
        Span span = chooseSpan(trace);
        if (purpose.analyses() && cut.filtersAlone().isPartial()) {
            stages.begin("cut");
            Facts facts = trace.facts();
            trace = Cutter.cut(trace, cut.filtersAlone(), CutLimits.of(Span.ALL), false)
                    .withFacts(facts);
        } else if (!job.options().tools.isEmpty()) {
            stages.begin("cut");
            for (TraceTool tool : job.options().tools) {
                trace = tool.apply(trace, nanosecondsPerTick());
            }
        } else if (!purpose.analyses() && cut.isPartial()) {
            stages.begin("cut");
            trace = Cutter.cut(trace, cut, CutLimits.of(span), purpose != Purpose.VERIFY);
        }
        // The matching has counted those of the whole run, on the clocks as they were.
        Anomaly backward = Anomaly.ofBackwardMessage(job.options().repairClocks);
        tally.forget(backward);
        tally.add(backward, trace.backwardMessages().all());
        return new Opened(trace, span);
    }

    /** For a command that writes no trace. It reads the input at the first call, and gives the warnings. */
    public Opened opened() {
        if (opened == null) {
            opened = open("");
            if (path.isPresent()) {
                // The report has its own note on the clocks.
                tally.forget(Anomaly.BACKWARD_MESSAGE);
            }
            Summary summary = new Summary(job, tally, repair);
            if (job.ranks().isRoot()) {
                summary.printWarnings();
            }
        }
        return opened;
    }

    /**
     * The file, if the input is one and no option changes its records. Only its header, labels and row names are read.
     */
    public Optional<TraceFile> unchangedFile() {
        boolean isEdited = job.options().repairClocks || (purpose.analyses() ? cut.filtersAlone() : cut).isPartial();
        return isEdited ? Optional.empty() : path.map(unused -> file(""));
    }

    /** The time that the options choose. It reads the input only if it must. */
    public Span span() {
        return cut.searchesSpan() ? opened().span() : new Span(cut.from, cut.to);
    }

    /** The unit of the times in the input. */
    public long nanosecondsPerTick() {
        return path.map(unused -> file("").fileHeader().nanosecondsPerTick()).orElse(1L);
    }

    /** How much of the input this rank has read. */
    public long readBytes() {
        return readBytes;
    }

    private TraceFile file(String extraLabels) {
        if (file == null) {
            file = TraceFile.open(path.orElseThrow(), Models.roles(), decoding, extraLabels);
        }
        return file;
    }

    /** Most events of a real trace are counter readings, and a report without tables looks only at the known counters. */
    private boolean needsAllCounters() {
        return purpose != Purpose.SUMMARISE || cut.searchesSpan() || cut.iterationMarker.isPresent();
    }

    private boolean needs(int type) {
        Definitions trace = file.definitions();
        return needsAllCounters()
                || trace.roles().of(type).role() != Role.COUNTER
                || Roles.KnownCounter.isAny(type, trace.labels().typeLabel(type).orElse(""));
    }

    private Trace importFile(String extraLabels) {
        file(job.ranks().share(() -> extraLabels));
        stages.begin("parse");
        Importer imported = Importer.of(file, this::needs, job.context());
        readBytes = imported.readBytes();
        if (purpose == Purpose.COPY) {
            tally.add(Anomaly.DROPPED_LINE, imported.skippedLines());
        } else if (job.ranks().isRoot() && purpose != Purpose.EVALUATE) {
            tally.addAll(file.labelProblems());
        }
        return imported.trace();
    }

    private Trace merge(String extraLabels) {
        Merge merge = run.orElseThrow();
        Trace trace = merge.run(stages::begin, (header, rows) -> {
            // A plain merge only copies the labels into the .pcf, so they need not reach all ranks.
            boolean isRead = purpose != Purpose.COPY
                    || cut.firstIteration > 0
                    || !job.options().tools.isEmpty();
            return new Definitions(
                    header,
                    isRead ? shareLabels(merge, extraLabels) : Labels.NONE,
                    rows.mapped(decoding),
                    Models.roles(),
                    Span.ALL);
        });
        readBytes = merge.readBytes();
        return trace;
    }

    /** Users' own labels come in the form of a .pcf, so all labels are gathered in that form. */
    private Labels shareLabels(Merge merge, String extraLabels) {
        String text = job.ranks().share(() -> merge.labels(new Tally()) + extraLabels);
        if (job.ranks().isRoot() && purpose.interprets()) {
            text.lines()
                    .filter(line -> !ByteText.isUtf8(line))
                    .forEach(line ->
                            tally.count(Anomaly.UNDECODABLE_LABEL, "\u201C" + ByteText.decode(line) + "\u201D"));
        }
        PcfReader labels = new PcfReader();
        labels.readText(text, decoding);
        return labels.labels();
    }

    /** On rank 0, once it is open: the text of the input's {@code .pcf}, as {@link ByteText}. */
    String labelText() {
        if (run.isPresent()) {
            return run.get().labels(tally);
        }
        Path labels = file.beside(".pcf");
        try {
            return Files.exists(labels) ? Files.readString(labels, ByteText.CHARSET) : "";
        } catch (IOException e) {
            throw Failure.reading(labels, e);
        }
    }

    private Span chooseSpan(Trace trace) {
        Span given =
                new Span(cut.from, Math.min(cut.to, run.map(Merge::endOfCut).orElse(cut.to)));
        Span span = (cut.markers.isEmpty() ? Span.ALL : Markers.find(cut.markers, trace)).within(given);
        return cut.firstIteration == 0 ? span : span.within(findIterations(trace));
    }

    private Span findIterations(Trace trace) {
        Trace unambiguous = purpose.interprets() ? trace : Disambiguator.apply(trace, true);
        Iterations all = Iterations.of(unambiguous, cut.iterationMarker);
        if (!unambiguous.equals(trace)) {
            unambiguous.release();
        }
        if (all.count() < cut.lastIteration) {
            throw Failure.in(
                    job.options().input.name(),
                    all.count() > 0 ? "it has only " + all.count() + " iterations" : "no iterations were found in it",
                    all.count() > 0
                            ? "choose others"
                            : "name an event type that begins each with -marker, or use -from and -to");
        }
        return new Span(all.begin(cut.firstIteration), all.end(cut.lastIteration));
    }

    public void release() {
        if (opened != null) {
            opened.trace().release();
        }
    }
}
