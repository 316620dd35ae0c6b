package mpj2prv.internal.edit.clocks;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.store.BlockStore;
import mpj2prv.internal.runtime.store.Series;
import mpj2prv.internal.runtime.store.Tuples;
import mpj2prv.internal.runtime.threads.Workers;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.Needs;
import mpj2prv.internal.trace.Records;
import mpj2prv.internal.trace.TaskShare;
import mpj2prv.internal.trace.segments.Trace;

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

    /** All ranks call this together. */
    static Arrows of(Trace trace) {
        Header header = trace.definitions().header();
        List<String> hosts = new ArrayList<>();
        for (int task = 0; task < header.tasks(); task++) {
            // Without nodes, any two tasks may have different clocks.
            int node = header.nodes() == 0 ? task : header.nodeOf(task);
            hosts.add(trace.definitions().rowNames().node(node).orElse("node " + (node + 1)));
        }
        Arrows arrows = new Arrows(trace.context(), trace.share(), hosts);
        trace.dealByTask(Needs.only(type -> false), () -> {
            long[] arrow = new long[WIDTH];
            return record -> {
                while (record.next()) {
                    // A GPU's copy or an OpenMP task may well begin before the call that starts it has been recorded.
                    if (record.kind() == Records.MESSAGE && record.isMpiBetweenTasks(header)) {
                        arrows.add(
                                header.taskOf(record.thread()),
                                record.time(),
                                header.taskOf(record.receiver()),
                                record.physicalReceive(),
                                arrow);
                    }
                }
            };
        });
        arrows.backward = trace.context().ranks().sum(arrows.ownBackward.sum());
        arrows.endTime = header.endTime();
        return arrows;
    }

    private void add(int sender, long sent, long receiver, long received, long[] arrow) {
        if (bySender[sender] == null) {
            bySender[sender] = new Series(context.store(), BlockStore.Lifetime.ONE_STAGE, WIDTH, blockBytes);
        }
        arrow[SENT] = sent;
        arrow[RECEIVING_TASK] = receiver;
        arrow[RECEIVED] = received;
        bySender[sender].add(arrow);
        if (received < sent) {
            ownBackward.increment();
        }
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
}
