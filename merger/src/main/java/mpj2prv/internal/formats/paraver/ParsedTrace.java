package mpj2prv.internal.formats.paraver;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.trace.Definitions;
import mpj2prv.internal.trace.Fold;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.Needs;
import mpj2prv.internal.trace.TaskGroups;
import mpj2prv.internal.trace.TaskShare;
import mpj2prv.internal.trace.TraceRecords;

/**
 * A trace file as it stands, for {@code check} and {@code diff}. Its records keep their lines and their order. Nothing
 * is stored, so each reading parses it again.
 */
public final class ParsedTrace implements TraceRecords {
    private final TraceFile file;
    private final RankContext context;
    private long readBytes;

    public ParsedTrace(TraceFile file, RankContext context) {
        this.file = file;
        this.context = context;
    }

    @Override
    public Definitions definitions() {
        return file.definitions();
    }

    public TraceFile file() {
        return file;
    }

    /** A message goes to the fold of its sender only. */
    @Override
    public <F extends Fold> List<F> dealByTask(Needs needs, Supplier<F> folds) {
        return dealByTask(folds, Optional.empty());
    }

    /** The same, but with a lineChecker a malformed line is no failure. */
    public <F extends Fold> List<F> dealByTask(Supplier<F> folds, Optional<LineChecker> lineChecker) {
        Header header = file.header();
        TaskShare share =
                new TaskShare(header.tasks(), header::threadsOf, context.ranks().size());
        TaskGroups groups = new TaskGroups(share, context.agreeOnBudget().threads(), task -> true);
        Parsing parsing =
                new Parsing(file, context, groups, () -> RecordParser.ofLines(file.fileHeader()), lineChecker);
        List<F> fed = parsing.run(folds);
        readBytes += parsing.readBytes;
        return fed;
    }

    /** How much of the file this rank has read. */
    public long readBytes() {
        return readBytes;
    }

    @Override
    public void release() {
        // It stores nothing.
    }
}
