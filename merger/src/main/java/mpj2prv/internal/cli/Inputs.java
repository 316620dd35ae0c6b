package mpj2prv.internal.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import mpj2prv.internal.formats.paraver.ParsedTrace;
import mpj2prv.internal.formats.paraver.TraceFile;
import mpj2prv.internal.merge.Merge;
import mpj2prv.internal.merge.edit.ClockRepair;
import mpj2prv.internal.merge.edit.Clocks;
import mpj2prv.internal.merge.edit.EditedTrace;
import mpj2prv.internal.merge.edit.Span;
import mpj2prv.internal.merge.models.Models;
import mpj2prv.internal.merge.options.InputOptions;
import mpj2prv.internal.merge.options.MergeOptions;
import mpj2prv.internal.runtime.base.ByteText;
import mpj2prv.internal.runtime.cluster.Invocation;
import mpj2prv.internal.runtime.cluster.Launch;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.options.Option;
import mpj2prv.internal.runtime.options.Resources;
import mpj2prv.internal.trace.CutOptions;
import mpj2prv.internal.trace.MergedTrace;

/** The options that all commands which read a run or a trace share, and the opening of what they name. */
final class Inputs {
    final MergeOptions options = new MergeOptions(new Resources());

    private final Invocation invocation;

    Inputs(Invocation invocation) {
        this.invocation = invocation;
    }

    /** {@code narrowing} and {@code own} are the command's. */
    List<Option> options(List<Option> own, List<Option> narrowing) {
        List<Option> all = new ArrayList<>(own);
        all.addAll(narrowing);
        all.addAll(options.input.options());
        all.addAll(options.clockOptions());
        all.addAll(options.resources.rankOptions());
        all.addAll(options.resources.options());
        all.add(Option.flag("-v", "report how much each rank reads", () -> options.verbose = true));
        return all;
    }

    List<Option> narrowing() {
        List<Option> all = new ArrayList<>(options.cut.options());
        all.add(options.repairOption());
        return all;
    }

    boolean isEmpty() {
        return options.input.groups.stream().allMatch(group -> group.sources.isEmpty());
    }

    List<InputOptions> each() {
        options.validate();
        return options.input.separately();
    }

    /** Ranks that another launcher started meet in the working folder or, if that is read-only, in the home folder. */
    void onRanks(Launch.Program program) {
        Path working = Path.of("").toAbsolutePath();
        Path shared = Files.isWritable(working) ? working : Path.of(System.getProperty("user.home"));
        Launch.run(options.resources, shared, invocation, program);
    }

    /** Whatever is no folder, list or record file is taken for a trace, whatever its name. */
    Optional<Path> traceOf(InputOptions input) {
        Optional<Path> trace = input.trace(path -> !InputOptions.isOfRun(path));
        trace.ifPresent(options::refuseForTrace);
        return trace;
    }

    /** The whole input, with its clocks repaired and its records filtered if that was asked. All ranks call this together. */
    MergedTrace open(InputOptions input, RankContext context) {
        return open(input, ByteText::decode, context);
    }

    /** The same, with {@code decoding} applied to its labels and names, which are {@link ByteText}. */
    MergedTrace open(InputOptions input, UnaryOperator<String> decoding, RankContext context) {
        Optional<Path> file = traceOf(input);
        MergedTrace trace = file.isPresent()
                ? new ParsedTrace(TraceFile.open(file.get(), Models.roles(), decoding), context)
                : Merge.read(options.forReading(input), decoding, context);
        Clocks clocks = file.isPresent() && options.repairClocks
                ? ClockRepair.of(trace, context).clocks()
                : Clocks.UNCHANGED;
        CutOptions filters = options.cut.filtersAlone();
        return clocks == Clocks.UNCHANGED && !filters.isPartial()
                ? trace
                : new EditedTrace(trace, filters, Span.ALL, clocks).withTrueEnd(context.ranks());
    }

    /** All ranks call this together. */
    void close(MergedTrace trace, RankContext context) {
        if (options.verbose) {
            context.reportReading(trace.readBytes());
        }
        trace.release();
    }
}
