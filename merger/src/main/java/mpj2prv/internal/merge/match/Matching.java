package mpj2prv.internal.merge.match;

import java.util.List;
import java.util.function.Supplier;
import mpj2prv.internal.merge.plan.MergeJob;
import mpj2prv.internal.merge.plan.Plan;
import mpj2prv.internal.merge.plan.Task;
import mpj2prv.internal.runtime.diagnostics.Anomaly;
import mpj2prv.internal.runtime.diagnostics.Tally;
import mpj2prv.internal.runtime.job.ChainExchange;
import mpj2prv.internal.runtime.store.Chain;
import mpj2prv.internal.runtime.threads.PerWorker;
import mpj2prv.internal.trace.Cells;
import mpj2prv.internal.trace.RecordBatch;
import mpj2prv.internal.trace.segments.Actor;
import mpj2prv.internal.trace.segments.BackwardMessages;
import mpj2prv.internal.trace.segments.Item;
import mpj2prv.internal.trace.segments.MessageOutput;

/** The match stage: turns the ranks' halves into messages. An instance is one worker's part of it. */
public final class Matching implements Pairing.Pairs {
    private final MergeJob job;
    private final int[] firstRows;
    private final Halves halves;
    private final MessageOutput output;
    private final BackwardMessages backward;
    private final Tally tally = new Tally();
    private final QueuePairing queues = new QueuePairing();
    private final long[] message = new long[RecordBatch.MESSAGE_WIDTH];
    private final SizeMending mending = new SizeMending(this::emit);
    private long paired;
    private int sendingTask;

    private Matching(MergeJob job, int[] firstRows, Halves halves, MessageOutput output, BackwardMessages backward) {
        this.job = job;
        this.firstRows = firstRows;
        this.halves = halves;
        this.output = output;
        this.backward = backward;
    }

    /** All ranks call this together. {@code outputs} makes one output for each worker. */
    public static BackwardMessages run(
            MergeJob job, Plan plan, Halves halves, Supplier<MessageOutput> outputs, Tally tally) {
        ChainExchange.collect(job.ranks(), halves::receives, halves::firstGroup);
        int[] firstRows = new int[plan.tasks().size()];
        for (Task task : plan.tasks()) {
            firstRows[task.index()] = task.firstRow();
        }
        BackwardMessages backward = new BackwardMessages(plan.layout()::nodeOf);
        PerWorker<Matching> parts =
                new PerWorker<>(job.workers(), () -> new Matching(job, firstRows, halves, outputs.get(), backward));
        int first = halves.firstGroup(job.ranks().rank());
        int groups = halves.firstGroup(job.ranks().rank() + 1) - first;
        job.workers().forEach(groups, (worker, index) -> parts.of(worker).match(first + index));
        parts.all().forEach(part -> tally.addAll(part.tally));
        tally.add(Anomaly.ofBackwardMessage(job.options().repairClocks), backward.all());
        return backward;
    }

    private void match(int group) {
        Chain receives = halves.receives(group);
        long receiveCount = HalfReader.count(receives);
        Pairing pairing = arrange(group, receives, receiveCount);
        receives.release();
        paired = 0;
        long sendCount = 0;
        for (Task sender : halves.tasksOf(group)) {
            Chain sends = halves.sends(sender);
            sendCount += HalfReader.count(sends);
            sendingTask = sender.index();
            output.start(sender);
            pairing.pair(HalfReader.sends(sends), this);
            mending.flush();
            output.finish();
            sends.release();
        }
        pairing.release();
        tally.add(Anomaly.UNMATCHED_SEND, sendCount - paired);
        tally.add(Anomaly.UNMATCHED_RECEIVE, receiveCount - paired);
    }

    /** Takes the fastest way that fits in memory. All give the same pairs. */
    private Pairing arrange(int group, Chain receives, long receiveCount) {
        int memory = job.budget().bytesPerWorker() / 4 * 3;
        if (receiveCount * QueuePairing.BYTES_PER_RECEIVE <= memory) {
            queues.load(receives);
            return queues;
        }
        List<Chain> sends = halves.tasksOf(group).stream().map(halves::sends).toList();
        return BatchPairing.of(sends, receives, queues, job.store(), memory)
                .orElseGet(() -> new SortedPairing(receives, job.store(), memory));
    }

    @Override
    public void pair(long[] send, long[] receives, int at) {
        paired++;
        if ((receives[at + Half.ACTOR] & Half.PROBED) != 0
                && send[Half.SIZE] != receives[at + Half.SIZE]
                && send[Half.TAG] == receives[at + Half.TAG]) {
            mending.add(send, receives, at);
        } else {
            emit(send, receives, at);
        }
    }

    private void emit(long[] send, long[] receives, int at) {
        long receiver = receives[at + Half.ACTOR];
        if ((send[Half.ACTOR] & receiver & Half.MUTED) != 0) {
            return;
        }
        boolean mpi = (send[Half.ACTOR] & Half.NOT_MPI) == 0;
        int task = (int) receives[at + Half.RECEIVER];
        if (receives[at + Half.PHYSICAL] < send[Half.LOGICAL]) {
            backward.add(mpi ? 0 : Cells.NOT_MPI, sendingTask, task);
        }
        message[RecordBatch.LOGICAL_SEND] = send[Half.LOGICAL];
        message[RecordBatch.PHYSICAL_SEND] = send[Half.PHYSICAL];
        message[RecordBatch.SENDER] = send[Half.ACTOR] & Half.ACTOR_BITS;

        message[RecordBatch.RECEIVER] = (long) firstRows[task] + Actor.thread(receiver);
        message[MessageOutput.RECEIVER_VIRTUAL_THREAD] = Actor.virtualThread(receiver & Half.ACTOR_BITS);
        message[RecordBatch.LOGICAL_RECEIVE] = receives[at + Half.LOGICAL];
        message[RecordBatch.PHYSICAL_RECEIVE] = receives[at + Half.PHYSICAL];
        message[RecordBatch.SIZE] = receives[at + Half.SIZE];
        message[RecordBatch.TAG] = receives[at + Half.TAG] & 0xFFFF_FFFFL;
        message[MessageOutput.FLAGS] = mpi ? 0 : Item.NOT_MPI;
        output.message(message);
    }
}
