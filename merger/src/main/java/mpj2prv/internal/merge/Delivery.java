package mpj2prv.internal.merge;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import mpj2prv.internal.formats.output.OutputName;
import mpj2prv.internal.formats.output.OutputRequest;
import mpj2prv.internal.formats.output.StagedOutput;
import mpj2prv.internal.formats.output.Staging;
import mpj2prv.internal.merge.options.MergeOptions;
import mpj2prv.internal.runtime.base.Anomaly;
import mpj2prv.internal.runtime.base.ByteText;
import mpj2prv.internal.runtime.base.Ending;
import mpj2prv.internal.runtime.base.Json;
import mpj2prv.internal.runtime.base.TextLines;
import mpj2prv.internal.runtime.job.RankContext;

/** What comes before and after the writing of a result, whatever its format. */
final class Delivery {
    static final String EMPTY_CUT = "the cut holds no records";

    final StagedOutput staged;
    private final MergeOptions options;
    private final RankContext context;
    private final StringBuilder extraLabels = new StringBuilder();
    private Optional<StatisticsFile> statistics = Optional.empty();

    /** Does all that could otherwise fail after the work. {@code naming} is asked on rank 0. All ranks call this together. */
    Delivery(MergeOptions options, RankContext context, Ending ending, Supplier<OutputName> naming) {
        this.options = options;
        this.context = context;
        staged = StagedOutput.open(context, ending, () -> request(naming.get()));
    }

    private OutputRequest request(OutputName name) {
        List<Path> inputs = options.input.namedFiles();
        context.terminal().variable("EXTRAE_LABELS").map(Path::of).ifPresent(file -> {
            inputs.add(file);
            TextLines.read(file, (line, number) -> {
                extraLabels
                        .append(line.equals("EVENT_TYPE") ? "\n" : "")
                        .append(line)
                        .append('\n');
                if (!ByteText.isUtf8(line) && !name.format().isParaver()) {
                    context.terminal()
                            .say("warning: " + file + ", line " + number + ": " + Anomaly.UNDECODABLE_LABEL.meaning());
                }
            });
        });
        statistics = options.statistics.map(file -> new StatisticsFile(
                file, Stream.concat(inputs.stream(), name.files().stream()).toList()));
        return new OutputRequest(name, options.overwrite, inputs, !options.cut.isPartial() && extraLabels.isEmpty());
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

            if (!options.keepInputs) {
                removal.apply(published)
                        .ifPresent(reason -> context.terminal().say("warning: the inputs are kept, because " + reason));
            }
            context.terminal().out().println("mpi2prv: Congratulations! " + published.trace() + " has been generated.");
            statistics.ifPresent(file -> file.write(Json.of(summary::write), context.terminal()));
        }
    }
}
