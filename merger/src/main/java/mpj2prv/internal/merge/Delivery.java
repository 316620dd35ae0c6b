package mpj2prv.internal.merge;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import mpj2prv.internal.formats.output.OutputName;
import mpj2prv.internal.formats.output.StagedOutput;
import mpj2prv.internal.formats.output.Staging;
import mpj2prv.internal.merge.options.MergeOptions;
import mpj2prv.internal.runtime.base.Ending;
import mpj2prv.internal.runtime.base.TextLines;
import mpj2prv.internal.runtime.job.RankContext;

/** What comes before and after the writing of a result, whatever its format. */
final class Delivery {
    static final String EMPTY_CUT = "the cut holds no records";

    final StagedOutput staged;
    private final MergeOptions options;
    private final RankContext context;
    private final StringBuilder extraLabels = new StringBuilder();

    /** Does all that could otherwise fail after the work. All ranks call this together. */
    Delivery(MergeOptions options, RankContext context, Ending ending, Supplier<OutputName> naming, List<Path> inputs) {
        this.options = options;
        this.context = context;
        staged = StagedOutput.open(context, ending, naming, options.overwrite);
        if (!context.ranks().isRoot()) {
            return;
        }
        context.terminal()
                .variable("EXTRAE_LABELS")
                .ifPresent(file -> TextLines.read(
                        Path.of(file),
                        (line, number) -> extraLabels
                                .append(line.equals("EVENT_TYPE") ? "\n" : "")
                                .append(line)
                                .append('\n')));
        if (options.statistics.isPresent()) {
            List<Path> taken = new ArrayList<>(inputs);
            taken.addAll(staged.name().files());
            Summary.checkStatistics(options.statistics.get(), taken);
        }
    }

    /** The user's own, in the form of a {@code .pcf}. Only rank 0 has them. */
    String extraLabels() {
        return extraLabels.toString();
    }

    /**
     * Gathering the summary is also how rank 0 has learnt that every rank closed its files without an error.
     *
     * @param removal deletes the inputs if they may go, or else says why not; it is asked only if that is wanted
     */
    void publish(Summary summary, boolean durable, Function<Staging.Published, Optional<String>> removal) {
        if (context.ranks().isRoot()) {
            Staging.Published published = staged.publish(durable);
            summary.print();
            summary.writeStatistics();
            if (!options.keepInputs) {
                removal.apply(published)
                        .ifPresent(reason -> context.terminal().say("warning: the inputs are kept, because " + reason));
            }
            context.terminal().out().println("mpi2prv: Congratulations! " + published.trace() + " has been generated.");
        }
    }
}
