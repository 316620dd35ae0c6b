package mpj2prv.internal.edit;

import java.util.concurrent.atomic.LongAdder;
import mpj2prv.internal.base.Tally;
import mpj2prv.internal.match.Halves;
import mpj2prv.internal.match.Matching;
import mpj2prv.internal.plan.Job;
import mpj2prv.internal.plan.Plan;
import mpj2prv.internal.plan.Task;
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

/** A pass that keeps only when each MPI message leaves and arrives, by its sending task. */
final class Arrows extends Pass {
    static final int SENT = 0;
    static final int RECEIVING_TASK = 1;
    static final int RECEIVED = 2;
    private static final int WIDTH = 3;
    private static final int BLOCK_BYTES = 1 << 14;

    final long backward;
    final long endTime;

    private final Job job;
    private final Plan plan;
    private final Chain[] bySender;
    private final LongAdder ownBackward = new LongAdder();

    /** All ranks call this together. */
    Arrows(Translation translation) {
        super(translation.job().ranks());
        job = translation.job();
        plan = translation.plan();
        bySender = new Chain[plan.tasks().size()];
        Halves halves = new Halves(job, plan);
        translation.run(this, halves, new Tally());
        Matching.run(job, plan, halves, Collector::new, new Tally());
        backward = job.ranks().sum(ownBackward.sum());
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
            bySender[sender.index()] = job.store().newChain(BlockStore.Lifetime.UNTIL_REPAIRED);
            writer = new RowWriter(bySender[sender.index()], WIDTH, BLOCK_BYTES);
        }

        @Override
        public void message(long[] message) {

            arrow[SENT] = message[Message.LOGICAL_SEND];
            arrow[RECEIVING_TASK] = message[Message.RECEIVER_TASK];
            arrow[RECEIVED] = message[Message.PHYSICAL_RECEIVE];
            writer.add(arrow);
            if (arrow[RECEIVED] < arrow[SENT]) {
                ownBackward.increment();
            }
        }

        /** A GPU's copy or an OpenMP task may well begin before the call that starts it has been recorded. */
        @Override
        public void line(long[] message) {}

        @Override
        public void finish() {
            writer.flush();
        }
    }
}
