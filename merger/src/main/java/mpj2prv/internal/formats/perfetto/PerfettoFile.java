package mpj2prv.internal.formats.perfetto;

import java.io.IOException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import mpj2prv.internal.formats.output.StagedOutput;
import mpj2prv.internal.formats.output.Written;
import mpj2prv.internal.runtime.diagnostics.Anomaly;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.diagnostics.Tally;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.numbers.Units;
import mpj2prv.internal.runtime.ranks.Ranks;
import mpj2prv.internal.trace.Needs;
import mpj2prv.internal.trace.calls.CallFold;
import mpj2prv.internal.trace.segments.Trace;

/** One rank's part of writing the file. */
public final class PerfettoFile {
    /** A browser gives a tab about 2 GB, and a trace grows up to fourfold as it is loaded. */
    private static final long BROWSER_BYTES = 500_000_000;

    /** Sequence 1 is Perfetto's own. */
    private static final int FIRST_SEQUENCE = 2;

    private PerfettoFile() {}

    /** All ranks call this together. */
    public static Written write(Trace trace, StagedOutput output, int gzipLevel, RankContext context, Tally tally) {
        Ranks ranks = context.ranks();
        // The packets come to about as much as the trace's text.
        boolean warned =
                warnOfSize(Trace.TEXT_PER_STORED_BYTE * trace.storedBytes(), "will have about ", output, context);
        Tracks tracks = new Tracks(trace.definitions());
        AtomicInteger sequences = new AtomicInteger();
        try (PacketFile file = new PacketFile(output, gzipLevel, ranks)) {
            Supplier<Packets> newSequence =
                    () -> new Packets(file, FIRST_SEQUENCE + sequences.getAndIncrement() * ranks.size() + ranks.rank());
            Packets own = newSequence.get();
            // A track is described before any event names it, and rank 0's part comes first.
            if (ranks.isRoot()) {
                Tracks.describeOrder(own);
                for (int task = 0; task < trace.definitions().header().tasks(); task++) {
                    tracks.describeTask(task, own);
                }
            }
            own.flush();
            CallFold.Result<EventWriter> read = CallFold.run(
                    trace.forTheLastTime(),
                    Needs.ALL_RECORDS,
                    () -> new EventWriter(newSequence.get(), tracks, trace.definitions()));
            tally.forget(Anomaly.BACKWARD_MESSAGE);
            for (EventWriter events : read.sinks()) {
                events.out.flush();
                tally.add(Anomaly.BACKWARD_FLOW, events.backwardMessages);
            }
            long size = file.finish(own);
            if (!warned) {
                warnOfSize(size, "has ", output, context);
            }
            return new Written(ranks.max(read.hasRecords() ? 1 : 0) == 0, file.writtenBytes());
        } catch (IOException e) {
            throw context.locate(Failure.writing(output.name().trace(), e));
        }
    }

    private static boolean warnOfSize(long bytes, String verb, StagedOutput output, RankContext context) {
        if (bytes > BROWSER_BYTES && context.ranks().isRoot()) {
            context.progress().clear();
            context.terminal()
                    .say(
                            "warning: " + output.name().trace() + " " + verb + Units.size(bytes)
                                    + " of packets, and a browser may not load more than " + Units.size(BROWSER_BYTES)
                                    + "; narrow it with -from and -to, -iterations, -tasks or -drop counters, or open it with Perfetto's trace_processor --httpd");
        }
        return bytes > BROWSER_BYTES;
    }
}
