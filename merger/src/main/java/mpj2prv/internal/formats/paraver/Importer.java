package mpj2prv.internal.formats.paraver;

import java.util.Optional;
import java.util.function.IntPredicate;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.trace.CutOptions;
import mpj2prv.internal.trace.Definitions;
import mpj2prv.internal.trace.Span;
import mpj2prv.internal.trace.segments.Trace;
import mpj2prv.internal.trace.segments.TraceBuilder;

/**
 * A trace file, parsed once and stored.
 *
 * @param readBytes how much of the file this rank has read
 * @param skippedLines this rank's comments and records of kind 4, which are not stored
 *
 */
public record Importer(Trace trace, long readBytes, long skippedLines) {
    private static final int LEAST_SAMPLE_BYTES = 1 << 16;
    private static final int SAMPLE_BYTES_PER_THREAD = 128;
    private static final int MOST_SAMPLE_BYTES = 1 << 26;

    /** Events whose types are not {@code wanted} may be left out. All ranks call this together. */
    public static Importer of(TraceFile file, IntPredicate wanted, RankContext context) {
        int[] cpus = context.ranks().share(() -> usualCpus(file));
        TraceBuilder builder = TraceBuilder.forFile(
                context, file.definitions(), cpus, context.ranks().max(file.leastTextBytes()));
        Parsing parsing = new Parsing(
                file,
                context,
                builder.bundlesAsGroups(),
                () -> RecordParser.forStoring(file.fileHeader(), wanted),
                Optional.empty());
        parsing.run(builder::newFold);

        Coverage covered = parsing.coverage;
        long end = file.header().endTime();
        if (context.ranks().isRoot() && !covered.hasOpenState && covered.latest > 0 && covered.latest < end) {
            context.progress().clear();
            context.terminal().say("warning: " + file.path() + ": " + TraceFile.endsEarly(covered.latest, end));
        }
        // Paraver's cutter closes the open calls at the header's end, however far that is from the last record.
        long last = file.fileHeader().isCut() ? covered.latestOpening : covered.latest;
        Span recorded = covered.earliest >= last
                ? Span.ALL
                : new Span(covered.earliest, last < end && !covered.hasOpenState ? last : CutOptions.NO_END);
        Definitions given = file.definitions();
        return new Importer(
                builder.finish(
                        new Definitions(given.header(), given.labels(), given.rowNames(), given.roles(), recorded)),
                parsing.readBytes,
                parsing.skippedLines
                        + (context.ranks().isRoot() ? file.fileHeader().comments() : 0));
    }

    /** A thread usually stays on one CPU, and has a record near the file's start. A wrong guess only costs room. */
    private static int[] usualCpus(TraceFile file) {
        int[] cpus = new int[file.header().threads()];
        long bytes = LEAST_SAMPLE_BYTES + (long) SAMPLE_BYTES_PER_THREAD * cpus.length;
        file.readStart((int) Math.min(bytes, MOST_SAMPLE_BYTES), record -> {
            while (record.next()) {
                cpus[record.thread()] = Math.max(0, (int) record.cpu());
            }
        });
        return cpus;
    }
}
