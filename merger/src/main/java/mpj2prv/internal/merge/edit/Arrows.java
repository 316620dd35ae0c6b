package mpj2prv.internal.merge.edit;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.LongAccumulator;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import mpj2prv.internal.merge.match.Halves;
import mpj2prv.internal.merge.match.Matching;
import mpj2prv.internal.merge.plan.MergeJob;
import mpj2prv.internal.merge.plan.Plan;
import mpj2prv.internal.merge.plan.Task;
import mpj2prv.internal.merge.translate.Pass;
import mpj2prv.internal.merge.translate.Translation;
import mpj2prv.internal.runtime.base.Tally;
import mpj2prv.internal.runtime.base.Workers;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.store.BlockStore;
import mpj2prv.internal.runtime.store.Series;
import mpj2prv.internal.runtime.store.Tuples;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.MergedTrace;
import mpj2prv.internal.trace.Needs;
import mpj2prv.internal.trace.Records;
import mpj2prv.internal.trace.TaskShare;
import mpj2prv.internal.trace.segments.Message;
import mpj2prv.internal.trace.segments.MessageOutput;
import mpj2prv.internal.trace.segments.TaskOutput;
import mpj2prv.internal.trace.segments.TaskThreads;

/** When each MPI message leaves and arrives, by its sending task: all that the clock repair knows of a trace. */
final class Arrows {
    static final int SENT = 0;
    static final int RECEIVING_TASK = 1;
    static final int RECEIVED = 2;
    private static final int WIDTH = 3;

    final TaskShare share;
    /** By task. */
    final List<String> hosts;

    long backward;
    long endTime;

    private final RankContext context;
    private final Series[] bySender;
    private final int blockBytes;
    private final LongAdder ownBackward = new LongAdder();

    private Arrows(RankContext context, TaskShare share, List<String> hosts) {
        this.context = context;
        this.share = share;
        this.hosts = hosts;
        bySender = new Series[share.tasks()];
        blockBytes = Series.blockBytes(context.budget(), ownTasks());
    }

    /** Translates and pairs the run for this. All ranks call this together. */
    static Arrows of(Translation translation) {
        MergeJob job = translation.job();
        Plan plan = translation.plan();
        Arrows arrows = new Arrows(
                job.context(),
                plan.slices(),
                plan.tasks().stream().map(Task::host).toList());
        Pass pass = new Pass(job.ranks()) {
            @Override
            public TaskOutput newOutput() {
                return new Discard();
            }

            @Override
            public boolean pairs(int sender, int receiver) {
                return true;
            }
        };
        Halves halves = new Halves(job, plan);
        translation.run(pass, halves, new Tally());
        Matching.run(job, plan, halves, () -> arrows.new Collector(), new Tally());
        return arrows.finish(pass.findings().endTime());
    }

    /** A trace does not say which lines are MPI's. Those to a GPU or an OpenMP task stay within a task. */
    static Arrows of(MergedTrace trace, RankContext context) {
        Header header = trace.definitions().header();
        List<String> hosts = new ArrayList<>();
        for (int task = 0; task < header.tasks(); task++) {
            // Without nodes, any two tasks may have different clocks.
            int node = header.nodes() == 0 ? task : header.nodeOf(task);
            hosts.add(trace.definitions().rowNames().node(node).orElse("node " + (node + 1)));
        }
        Arrows arrows = new Arrows(context, trace.share(), hosts);
        LongAccumulator latest = new LongAccumulator(Math::max, header.endTime());
        trace.dealByTask(Needs.ALL, () -> {
            long[] arrow = new long[WIDTH];
            return (Consumer<Records>) record -> {
                while (record.next()) {
                    int sender = header.taskOf(record.thread());
                    if (record.kind() == Records.MESSAGE
                            && record.leavesHere()
                            && header.taskOf(record.receiver()) != sender) {
                        arrows.add(
                                sender,
                                record.time(),
                                header.taskOf(record.receiver()),
                                record.physicalReceive(),
                                arrow);
                        latest.accumulate(record.time());
                    }
                }
            };
        });
        return arrows.finish(latest.get());
    }

    private void add(int sender, long sent, long receiver, long received, long[] arrow) {
        if (bySender[sender] == null) {
            bySender[sender] = new Series(context.store(), BlockStore.Lifetime.UNTIL_REPAIRED, WIDTH, blockBytes);
        }
        arrow[SENT] = sent;
        arrow[RECEIVING_TASK] = receiver;
        arrow[RECEIVED] = received;
        bySender[sender].add(arrow);
        if (received < sent) {
            ownBackward.increment();
        }
    }

    private Arrows finish(long ownEndTime) {
        backward = context.ranks().sum(ownBackward.sum());
        endTime = context.ranks().max(ownEndTime);
        return this;
    }

    int ownTasks() {
        return share.end(context.ranks().rank()) - share.first(context.ranks().rank());
    }

    /** Runs the job for each of this rank's tasks that sends, with that task's index. */
    void forEachSender(Workers.Job job) {
        int first = share.first(context.ranks().rank());
        context.workers().forEach(ownTasks(), (worker, index) -> {
            if (bySender[first + index] != null) {
                job.run(worker, first + index);
            }
        });
    }

    Tuples from(int sender) {
        return bySender[sender].unsorted();
    }

    void release() {
        forEachSender((worker, sender) -> bySender[sender].release());
    }

    private final class Collector implements MessageOutput {
        private final long[] arrow = new long[WIDTH];
        private int sender;

        @Override
        public void start(TaskThreads task) {
            sender = task.index();
        }

        @Override
        public void message(long[] message) {
            add(
                    sender,
                    message[Message.LOGICAL_SEND],
                    message[Message.RECEIVER_TASK],
                    message[Message.PHYSICAL_RECEIVE],
                    arrow);
        }

        /** A GPU's copy or an OpenMP task may well begin before the call that starts it has been recorded. */
        @Override
        public void line(long[] message) {}

        @Override
        public void finish() {}
    }
}
