package mpj2prv.internal.edit;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.LongAccumulator;
import mpj2prv.internal.match.ChainExchange;
import mpj2prv.internal.plan.Job;
import mpj2prv.internal.plan.Plan;
import mpj2prv.internal.plan.Task;
import mpj2prv.internal.store.BlockStore;
import mpj2prv.internal.store.Chain;
import mpj2prv.internal.store.RowReader;
import mpj2prv.internal.store.RowSorter;
import mpj2prv.internal.store.RowWriter;
import mpj2prv.internal.store.Rows;

/**
 * Finds the smallest {@link Jumps} under which no message runs backwards. A message whose slack exceeds the largest
 * shift cannot matter, so the ranks send rank 0 only the tight ones, and it takes them in one {@link CausalSweep}. If
 * the shifts outgrow the slack that was assumed, that is raised and the sweep repeated.
 */
final class ForwardShifts {
    private static final int FIRST_MARGIN = 8;
    private static final int LATER_MARGIN = 4;
    private static final int BLOCK_BYTES = 1 << 14;

    private final Job job;
    private final Plan plan;
    private final Arrows arrows;
    private final Drift[] drifts;
    private final Chain[] jumps;
    private long largest;

    /** All ranks call this together. */
    ForwardShifts(Job job, Plan plan, Arrows arrows, Drift[] drifts) {
        this.job = job;
        this.plan = plan;
        this.arrows = arrows;
        this.drifts = drifts;
        jumps = new Chain[plan.tasks().size()];
        Arrays.setAll(jumps, task -> job.store().newChain(BlockStore.Lifetime.UNTIL_WRITTEN));
        LongAccumulator worst = new LongAccumulator(Math::max, 0);
        visitTight(0, null, worst);
        for (long slack = FIRST_MARGIN * job.ranks().max(worst.get()); slack > 0; ) {
            sweep(slack);
            slack = largest <= slack ? 0 : LATER_MARGIN * largest;
        }
        ChainExchange.collect(job.ranks(), task -> jumps[task], plan.slices()::first);
    }

    Jumps of(Task task) {
        return new Jumps(jumps[task.index()]);
    }

    long largest() {
        return largest;
    }

    /** Notes how far any message runs backwards, and adds those with less than this slack to {@code tight}, if given. */
    private void visitTight(long slack, Chain tight, LongAccumulator worst) {
        List<Task> senders = plan.ownTasks();
        job.workers().forEach(senders.size(), (worker, index) -> {
            int sender = senders.get(index).index();
            RowWriter writer = new RowWriter(tight, CausalSweep.WIDTH, BLOCK_BYTES);
            long[] message = new long[CausalSweep.WIDTH];
            long backwards = 0;
            Rows rows = arrows.from(senders.get(index));
            for (long[] arrow; (arrow = rows.next()) != null; ) {
                int receiver = (int) arrow[Arrows.RECEIVING_TASK];
                long sent = drifts[sender].remove(arrow[Arrows.SENT]);
                long received = drifts[receiver].remove(arrow[Arrows.RECEIVED]);
                backwards = Math.max(backwards, sent - received);
                if (tight != null && received - sent < slack) {
                    writer.add(CausalSweep.describe(sender, sent, receiver, received, message));
                }
            }
            writer.flush();
            worst.accumulate(backwards);
        });
    }

    private void sweep(long slack) {
        Chain tight = job.store().newChain(BlockStore.Lifetime.BRIEF);
        visitTight(slack, tight, new LongAccumulator(Math::max, 0));
        ChainExchange.collect(job.ranks(), unused -> tight, rank -> Math.min(rank, 1));
        int memory = (int) Math.min(job.budget().workingBytes() / 4, 1 << 24);
        RowSorter messages = new RowSorter(job.store(), CausalSweep.WIDTH, CausalSweep.WIDTH, memory);
        Rows rows = new RowReader(tight, CausalSweep.WIDTH);
        for (long[] message; (message = rows.next()) != null; ) {
            messages.add(message);
        }
        tight.release();
        RowSorter found = new RowSorter(job.store(), CausalSweep.JUMP_WIDTH, 1, memory);
        largest = job.ranks().max(new CausalSweep(jumps.length, found).run(messages.sorted()));
        messages.release();
        if (largest <= slack) {
            store(found.sorted());
        }
        found.release();
    }

    private void store(Rows byTask) {
        Jumps.Writer writer = new Jumps.Writer();
        for (long[] jump; (jump = byTask.next()) != null; ) {
            writer.add(jumps[(int) jump[CausalSweep.TASK]], jump[CausalSweep.TIME], jump[CausalSweep.HEIGHT]);
        }
        writer.flush();
    }
}
