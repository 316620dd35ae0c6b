package mpj2prv.internal.edit;

import mpj2prv.internal.base.Anomaly;
import mpj2prv.internal.base.Tally;
import mpj2prv.internal.match.Halves;
import mpj2prv.internal.match.Matching;
import mpj2prv.internal.plan.Job;
import mpj2prv.internal.plan.Plan;
import mpj2prv.internal.plan.Task;
import mpj2prv.internal.runs.Actor;
import mpj2prv.internal.runs.Message;
import mpj2prv.internal.runs.MessageOutput;
import mpj2prv.internal.runs.TaskOutput;
import mpj2prv.internal.store.BlockStore;
import mpj2prv.internal.store.Chain;
import mpj2prv.internal.store.RowReader;
import mpj2prv.internal.store.RowWriter;
import mpj2prv.internal.store.Rows;
import mpj2prv.internal.translate.Pass;
import mpj2prv.internal.translate.Translation;

/** A pass that keeps only when each message leaves and arrives, by its sending task. */
final class Arrows extends Pass {
    static final int SENDING_THREAD = 0;
    static final int SENT = 1;
    static final int RECEIVING_TASK = 2;
    static final int RECEIVING_THREAD = 3;
    static final int RECEIVED = 4;

    private static final int WIDTH = 5;
    private static final int BLOCK_BYTES = 1 << 14;

    final long backward;
    final long endTime;

    private final Job job;
    private final Plan plan;
    private final Chain[] bySender;

    /** All ranks call this together. */
    Arrows(Translation translation) {
        super(translation.job().ranks());
        job = translation.job();
        plan = translation.plan();
        bySender = new Chain[plan.tasks().size()];
        Tally tally = new Tally();
        Halves halves = new Halves(job, plan);
        translation.run(this, halves, tally);
        Matching.run(job, plan, halves, Collector::new, tally);
        backward = job.ranks().sum(tally.of(Anomaly.BACKWARD_MESSAGE));
        endTime = job.ranks().max(findings().endTime());
    }

    Rows from(Task sender) {
        return new RowReader(bySender[sender.index()], WIDTH);
    }

    void release() {
        for (Task task : plan.ownTasks()) {
            bySender[task.index()].release();
        }
    }

    @Override
    public TaskOutput newOutput() {
        return new Discard();
    }

    @Override
    public boolean pairs(int sender, int receiver) {
        return true;
    }

    private final class Collector implements MessageOutput {
        private final long[] arrow = new long[WIDTH];
        private RowWriter writer;

        @Override
        public void start(Task sender) {
            bySender[sender.index()] = job.store().newChain(BlockStore.Lifetime.UNTIL_WRITTEN);
            writer = new RowWriter(bySender[sender.index()], WIDTH, BLOCK_BYTES);
        }

        @Override
        public void message(long[] message) {
            arrow[SENDING_THREAD] = Actor.thread(message[Message.SENDER]);
            arrow[SENT] = message[Message.LOGICAL_SEND];
            arrow[RECEIVING_TASK] = message[Message.RECEIVER_TASK];
            arrow[RECEIVING_THREAD] = message[Message.RECEIVER_ROW]
                    - plan.tasks().get((int) arrow[RECEIVING_TASK]).firstRow();
            arrow[RECEIVED] = message[Message.PHYSICAL_RECEIVE];
            writer.add(arrow);
        }

        @Override
        public void finish() {
            writer.flush();
        }
    }
}
