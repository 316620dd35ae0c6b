package mpj2prv.internal.trace.segments;

import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.store.TupleSorter;
import mpj2prv.internal.trace.RecordBatch;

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
                context.store(), RecordBatch.MESSAGE_WIDTH, 1, context.budget().bytesPerWorker() / 4);
        writer.start(task, Segment.Kind.MESSAGES);
    }

    @Override
    public void message(long[] message) {
        if (writer.accepts(message[RecordBatch.LOGICAL_SEND])) {
            write(message);
        } else {
            late.add(message);
        }
    }

    @Override
    public void finish() {
        writer.finish();
        writer.start(sender, Segment.Kind.LATE_MESSAGES);
        late.sorted().forEach(this::write);
        writer.finish();
        late.release();
    }

    private void write(long[] message) {
        writer.message(
                message, message[RecordBatch.SENDER], (int) message[RECEIVER_VIRTUAL_THREAD], (int) message[FLAGS]);
    }
}
