package mpj2prv.internal.edit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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
 * Finds the smallest {@link Jumps} under which no message runs backwards. Moving a receive moves its thread's later
 * sends, so rounds repeat until no task changes. The smallest solution is unique, whatever the ranks.
 */
final class ForwardShifts {
    /** A round carries a shift one message further. Only times that contradict cause and effect never settle. */
    private static final int SPARE_ROUNDS = 1_000;

    private static final int BLOCK_BYTES = 1 << 12;

    private final Job job;
    private final Plan plan;
    private final Arrows arrows;
    private final Drift[] drifts;
    private final int[] rankOfTask;
    private final Chain[] jumps;

    /** All ranks call this together. */
    ForwardShifts(Job job, Plan plan, Arrows arrows, Drift[] drifts) {
        this.job = job;
        this.plan = plan;
        this.arrows = arrows;
        this.drifts = drifts;
        rankOfTask = new int[plan.tasks().size()];
        for (int rank = 0; rank < job.ranks().size(); rank++) {
            Arrays.fill(rankOfTask, plan.slices().first(rank), plan.slices().end(rank), rank);
        }
        jumps = new Chain[rankOfTask.length];
        plan.ownTasks().forEach(task -> jumps[task.index()] = newChain());
        List<Task> changed = plan.ownTasks();
        for (int round = 0;
                round < SPARE_ROUNDS + plan.layout().rows() && job.ranks().sum(changed.size()) > 0;
                round++) {
            changed = meet(demandsOf(changed));
        }
    }

    Jumps of(Task task) {
        return new Jumps(jumps[task.index()], task.threads().size());
    }

    /** All ranks call this together. */
    long largest() {
        long largest = 0;
        for (Task task : plan.ownTasks()) {
            Rows rows = new RowReader(jumps[task.index()], Jumps.WIDTH);
            for (long[] jump; (jump = rows.next()) != null; ) {
                largest = Math.max(largest, Jumps.shiftOf(jump[Jumps.TIME], jump[Jumps.HEIGHT]));
            }
        }
        return job.ranks().max(largest);
    }

    /** Returns the jumps that all ranks' senders need of this rank's tasks. */
    private Chain demandsOf(List<Task> senders) {
        Chain[] byRank = new Chain[job.ranks().size()];
        Arrays.setAll(byRank, rank -> newChain());
        job.workers().forEach(senders.size(), (worker, index) -> addDemands(senders.get(index), byRank));
        ChainExchange.collect(job.ranks(), rank -> byRank[rank], rank -> rank);
        return byRank[job.ranks().rank()];
    }

    private void addDemands(Task sender, Chain[] byRank) {
        Map<Integer, RowWriter> writers = new HashMap<>();
        Jumps own = of(sender);
        long[] demand = new long[Jumps.WIDTH];
        Rows rows = arrows.from(sender);
        for (long[] arrow; (arrow = rows.next()) != null; ) {
            int receiver = (int) arrow[Arrows.RECEIVING_TASK];
            long sent = own.move((int) arrow[Arrows.SENDING_THREAD], drifts[sender.index()].remove(arrow[Arrows.SENT]));
            long received = drifts[receiver].remove(arrow[Arrows.RECEIVED]);
            if (received < sent) {
                demand[Jumps.TASK] = receiver;
                demand[Jumps.THREAD] = arrow[Arrows.RECEIVING_THREAD];
                demand[Jumps.TIME] = received;
                // Negated, so that of several at one time the highest sorts first.
                demand[Jumps.HEIGHT] = -Jumps.heightOf(received, sent - received);
                writers.computeIfAbsent(
                                rankOfTask[receiver], rank -> new RowWriter(byRank[rank], Jumps.WIDTH, BLOCK_BYTES))
                        .add(demand);
            }
        }
        writers.values().forEach(RowWriter::flush);
    }

    /** Joins the demands with the jumps so far, and returns the tasks that they change. */
    private List<Task> meet(Chain demands) {
        RowSorter sorter = new RowSorter(
                job.store(), Jumps.WIDTH, Jumps.WIDTH, job.budget().bytesPerWorker());
        Rows unsorted = new RowReader(demands, Jumps.WIDTH);
        for (long[] demand; (demand = unsorted.next()) != null; ) {
            sorter.add(demand);
        }
        demands.release();
        List<Task> changed = new ArrayList<>();
        Rows sorted = sorter.sorted();
        for (long[] demand = sorted.next(); demand != null; ) {
            Task task = plan.tasks().get((int) demand[Jumps.TASK]);
            Staircase stairs = new Staircase(jumps[task.index()]);
            for (; demand != null && demand[Jumps.TASK] == task.index(); demand = sorted.next()) {
                stairs.add(demand);
            }
            jumps[task.index()] = stairs.finish();
            if (stairs.rose) {
                changed.add(task);
            }
        }
        sorter.release();
        return changed;
    }

    private Chain newChain() {
        return job.store().newChain(BlockStore.Lifetime.BRIEF);
    }

    /** Merges sorted demands into one task's jumps, keeping those that rise above all before them. */
    private final class Staircase {
        private final Chain earlier;
        private final Rows earlierRows;
        private final Chain merged = newChain();
        private final RowWriter writer = new RowWriter(merged, Jumps.WIDTH, BLOCK_BYTES);
        private final long[] top = {-1, -1, 0, 0};
        private final long[] offered = new long[Jumps.WIDTH];
        private long[] next;
        private boolean rose;

        Staircase(Chain earlier) {
            this.earlier = earlier;
            earlierRows = new RowReader(earlier, Jumps.WIDTH);
            next = earlierRows.next();
        }

        void add(long[] demand) {
            System.arraycopy(demand, 0, offered, 0, Jumps.WIDTH);
            offered[Jumps.HEIGHT] = -demand[Jumps.HEIGHT];
            for (; next != null && comesFirst(next, offered); next = earlierRows.next()) {
                climb(next);
            }
            rose |= climb(offered);
        }

        private boolean comesFirst(long[] jump, long[] other) {
            int order = Arrays.compare(jump, 0, Jumps.HEIGHT, other, 0, Jumps.HEIGHT);
            return order < 0 || (order == 0 && jump[Jumps.HEIGHT] >= other[Jumps.HEIGHT]);
        }

        private boolean climb(long[] jump) {
            boolean rises = jump[Jumps.THREAD] != top[Jumps.THREAD] || jump[Jumps.HEIGHT] > top[Jumps.HEIGHT];
            if (rises) {
                System.arraycopy(jump, 0, top, 0, Jumps.WIDTH);
                writer.add(jump);
            }
            return rises;
        }

        Chain finish() {
            for (; next != null; next = earlierRows.next()) {
                climb(next);
            }
            writer.flush();
            earlier.release();
            return merged;
        }
    }
}
