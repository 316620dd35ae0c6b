package mpj2prv.internal.merge;

import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;
import mpj2prv.internal.formats.output.Format;
import mpj2prv.internal.formats.output.OutputName;
import mpj2prv.internal.formats.output.Written;
import mpj2prv.internal.formats.paraver.ParsedTrace;
import mpj2prv.internal.formats.paraver.TraceFile;
import mpj2prv.internal.formats.parquet.ParquetFolder;
import mpj2prv.internal.formats.perfetto.PerfettoFile;
import mpj2prv.internal.merge.edit.ClockRepair;
import mpj2prv.internal.merge.edit.EditedTrace;
import mpj2prv.internal.merge.edit.Span;
import mpj2prv.internal.merge.models.Models;
import mpj2prv.internal.merge.options.MergeOptions;
import mpj2prv.internal.merge.plan.MergeJob;
import mpj2prv.internal.runtime.base.ByteText;
import mpj2prv.internal.runtime.base.Ending;
import mpj2prv.internal.runtime.base.Failure;
import mpj2prv.internal.runtime.base.Tally;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.trace.MergedTrace;

/** The main command where {@code -o} names a format for other tools. It takes the same inputs and cuts as {@link ToParaver}. */
public final class Export {
    private final MergeOptions options;
    private final OutputName name;
    private final Supplier<Span> limit;
    private final RankContext context;
    private final Ending ending;

    /** It keeps no time outside {@code limit}, which it asks for once the output is checked. If its work throws, the caller must abort {@code ending}. */
    public Export(MergeOptions options, OutputName name, Supplier<Span> limit, RankContext context, Ending ending) {
        this.options = options;
        this.name = name;
        this.limit = limit;
        this.context = context;
        this.ending = ending;
    }

    /** All ranks call this together. */
    public void ofRun() {
        Merge merge = Merge.plan(options, context);
        Delivery delivery = new Delivery(options, context, ending, () -> name);
        MergedTrace trace = merge.toTrace(limit.get(), delivery.extraLabels(), ByteText::decode);
        write(trace, delivery, merge.timings, merge.tally, merge.repair);
    }

    /** All ranks call this together. */
    public void ofTrace(Path input) {
        Timings timings = new Timings(new MergeJob(options, context));
        timings.begin("plan");
        Delivery delivery = new Delivery(options, context, ending, () -> name);
        String extraLabels = context.ranks()
                .broadcast(out -> out.putString(delivery.extraLabels()))
                .getString();
        TraceFile file = TraceFile.open(input, Models.roles(), ByteText::decode, extraLabels);
        MergedTrace trace = new ParsedTrace(file, context);
        ClockRepair repair = ClockRepair.NONE;
        if (options.repairClocks) {
            timings.begin("repair");
            repair = ClockRepair.of(trace, context);
        }
        if (options.cut.isPartial() || options.repairClocks) {
            trace = EditedTrace.of(trace, options.cut, limit.get(), repair.clocks(), context.ranks())
                    .withTrueEnd(context.ranks())
                    .asWritten();
        }
        write(trace, delivery, timings, context.ranks().isRoot() ? file.labelProblems() : new Tally(), repair);
    }

    private void write(MergedTrace trace, Delivery delivery, Timings timings, Tally tally, ClockRepair repair) {
        timings.begin("write");
        Written written = name.format() == Format.PARQUET
                ? ParquetFolder.write(trace, delivery.staged, context)
                : PerfettoFile.write(trace, delivery.staged, options.gzipLevel, context, tally);
        if (context.ranks().sum(written.records()) == 0) {
            throw new Failure(
                    options.cut.isPartial()
                            ? Delivery.EMPTY_CUT + "; widen it"
                            : options.input.name() + " holds no records");
        }
        timings.begin("publish");
        timings.noteVolumes(trace.readBytes(), written.bytes());
        Summary summary = Summary.gather(new MergeJob(options, context), tally, timings, repair);
        delivery.publish(
                summary, false, published -> Optional.of("mpj2prv cannot read " + published.trace() + " back"));
    }
}
