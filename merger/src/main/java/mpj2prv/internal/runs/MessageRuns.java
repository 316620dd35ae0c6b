package mpj2prv.internal.runs;

import mpj2prv.internal.plan.Job;
import mpj2prv.internal.plan.Task;
import mpj2prv.internal.store.RowSorter;
import mpj2prv.internal.store.Rows;

/** Stores a task's messages by the time they leave. Those that come out of order are sorted into a second run. */
public final class MessageRuns implements MessageOutput {
    private final Job job;
    private final RunWriter writer;
    private Task sender;
    private RowSorter late;

    public MessageRuns(Job job, RankRuns runs) {
        this.job = job;
        writer = new RunWriter(runs);
    }

    @Override
    public void start(Task task) {
        sender = task;
        late = new RowSorter(job.store(), Message.WIDTH, 1, job.budget().bytesPerWorker() / 4);
        writer.start(task, Run.Kind.MESSAGES);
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
        writer.start(sender, Run.Kind.LATE_MESSAGES);
        Rows rows = late.sorted();
        for (long[] message; (message = rows.next()) != null; ) {
            writer.message(message);
        }
        writer.finish();
        late.release();
    }
}
