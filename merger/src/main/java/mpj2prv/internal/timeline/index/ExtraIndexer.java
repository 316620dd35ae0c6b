package mpj2prv.internal.timeline.index;

import java.nio.file.Path;
import java.util.stream.Stream;
import mpj2prv.internal.formats.output.OutputKind;
import mpj2prv.internal.formats.output.WholeFile;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.options.Resources;
import mpj2prv.internal.runtime.threads.PerWorker;
import mpj2prv.internal.trace.Definitions;
import mpj2prv.internal.trace.calls.ReadingTimes;

/** Makes an index of what is worked out from a trace: the waits and the critical path, or a configuration's window. It is rank 0's alone, and is not kept. */
public final class ExtraIndexer {
    private final Definitions definitions;
    private final IndexShape shape;
    private final RankContext context;
    private final LayerSplitter splitter;
    private final PerWorker<LayerSplitter> byWorker;

    public ExtraIndexer(Definitions definitions, Path input, RankContext context) {
        this.definitions = definitions;
        this.context = context.withoutPeers();
        shape = IndexShape.of(definitions.header().threads());
        splitter = new LayerSplitter(definitions, input, shape, new ReadingTimes[0], context);
        byWorker = new PerWorker<>(
                context.workers(), () -> new LayerSplitter(definitions, input, shape, new ReadingTimes[0], context));
    }

    public void addWait(int thread, long from, long to, int kind, int partner, long partnerTime) {
        splitter.addWhole(Layer.WAITS, thread, from, to, kind, partner, partnerTime);
    }

    public void addToPath(int thread, long begin, long end) {
        splitter.addWhole(Layer.PATH, thread, begin, end, 1, 0, end);
    }

    /** Workers may call this at once, each for other threads. */
    public void addBar(int worker, long layer, int thread, long begin, long end, long value) {
        byWorker.of(worker).addWhole(layer, thread, begin, end, value, 0, end);
    }

    public TraceIndex finish() {
        Path folder = Resources.spillFolder(context.terminal());
        try (WholeFile file = WholeFile.temporary(folder, OutputKind.INDEX)) {
            new IndexBuilder(
                            definitions,
                            shape,
                            context,
                            () -> Stream.concat(Stream.of(splitter), byWorker.all().stream())
                                    .toList())
                    .write(Stamp.NONE, file.partial(), folder);
            return TraceIndex.open(definitions, Stamp.NONE, file.partial());
        }
    }
}
