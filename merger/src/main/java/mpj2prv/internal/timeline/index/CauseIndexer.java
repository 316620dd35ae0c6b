package mpj2prv.internal.timeline.index;

import java.nio.file.Path;
import java.util.List;
import mpj2prv.internal.formats.output.OutputKind;
import mpj2prv.internal.formats.output.WholeFile;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.options.Resources;
import mpj2prv.internal.trace.Definitions;
import mpj2prv.internal.trace.calls.ReadingTimes;

/** Makes an index of the waits and the critical path that a replay finds. It is rank 0's alone, and is not kept. */
public final class CauseIndexer {
    private final Definitions definitions;
    private final IndexShape shape;
    private final RankContext context;
    private final LayerSplitter splitter;

    public CauseIndexer(Definitions definitions, Path input, RankContext context) {
        this.definitions = definitions;
        this.context = context.withoutPeers();
        shape = IndexShape.of(definitions.header().threads());
        splitter = new LayerSplitter(definitions, input, shape, new ReadingTimes[0], context);
    }

    public void addWait(int thread, long from, long to, int kind, int partner, long partnerTime) {
        splitter.addCause(Layer.WAITS, thread, from, to, kind, partner, partnerTime);
    }

    public void addToPath(int thread, long begin, long end) {
        splitter.addCause(Layer.PATH, thread, begin, end, 1, 0, end);
    }

    public TraceIndex finish() {
        Path folder = Resources.spillFolder(context.terminal());
        try (WholeFile file = WholeFile.temporary(folder, OutputKind.INDEX)) {
            new IndexBuilder(definitions, shape, context, () -> List.of(splitter))
                    .write(Stamp.NONE, file.partial(), folder);
            return TraceIndex.open(definitions, Stamp.NONE, file.partial());
        }
    }
}
