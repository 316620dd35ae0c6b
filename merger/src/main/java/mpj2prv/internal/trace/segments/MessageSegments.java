package mpj2prv.internal.trace.segments;

import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.store.TupleSorter;
import mpj2prv.internal.runtime.store.Tuples;

/** Stores a task's messages by the time they leave. Those that come out of order are sorted into a second segment. */
public final class MessageSegments implements MessageOutput {
    private final RankContext context;
    private final SegmentWriter writer;
    private TaskThreads sender;
    private TupleSorter late;

    public MessageSegments(RankContext context, RankSegments segments) {
        this.context = context;
        writer = new SegmentWriter(segments);
    }

    @Override
    public void start(TaskThreads task) {
        sender = task;
        late = new TupleSorter(
                context.store(), Message.WIDTH, 1, context.budget().bytesPerWorker() / 4);
        writer.start(task, Segment.Kind.MESSAGES);
    }

    @Override
    public void message(long[] message) {
        if (writer.accepts(message[Message.LOGICAL_SEND])) {
            writer.message(message);
        } else {
            late.add(message);
        }
    }

    @Override
    public void finish() {
        writer.finish();
        writer.start(sender, Segment.Kind.LATE_MESSAGES);
        Tuples rows = late.sorted();
        for (long[] message; (message = rows.next()) != null; ) {
            writer.message(message);
        }
        writer.finish();
        late.release();
    }
}
