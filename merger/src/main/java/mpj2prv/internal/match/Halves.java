package mpj2prv.internal.match;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import mpj2prv.internal.base.Budget;
import mpj2prv.internal.plan.Job;
import mpj2prv.internal.plan.Plan;
import mpj2prv.internal.plan.Task;
import mpj2prv.internal.store.BlockStore;
import mpj2prv.internal.store.Chain;

/**
 * A rank's unmatched halves. Sends are kept by task. Receives are kept by group of senders: a range of tasks within
 * one rank's slice. There are few groups, so that every worker can afford a buffer for each.
 */
public final class Halves {
    private static final int GROUPS = 256;

    private final Job job;
    private final Plan plan;
    private final IntArrayList firstTasks = new IntArrayList();
    private final int[] firstGroups;
    private final int[] groupOfTask;
    private final Chain[] sends;
    private final Chain[] receives;

    public Halves(Job job, Plan plan) {
        this.job = job;
        this.plan = plan;
        int ranks = job.ranks().size();
        int groupsPerRank = Math.max(GROUPS / ranks, 2 * plan.agreedBudget().threads());
        firstGroups = new int[ranks + 1];
        groupOfTask = new int[plan.tasks().size()];
        for (int rank = 0; rank < ranks; rank++) {
            int first = plan.slices().first(rank);
            int end = plan.slices().end(rank);
            for (int task = first, step = (end - first - 1) / groupsPerRank + 1; task < end; task++) {
                if ((task - first) % step == 0) {
                    firstTasks.add(task);
                }
                groupOfTask[task] = firstTasks.size() - 1;
            }
            firstGroups[rank + 1] = firstTasks.size();
        }
        receives = new Chain[firstTasks.size()];
        for (int group = 0; group < receives.length; group++) {
            receives[group] = newChain();
        }
        firstTasks.add(groupOfTask.length);
        sends = new Chain[groupOfTask.length];
    }

    Chain newChain() {
        return job.store().newChain(BlockStore.Lifetime.UNTIL_MATCHED);
    }

    int groups() {
        return receives.length;
    }

    int groupOf(int task) {
        return groupOfTask[task];
    }

    int firstGroup(int rank) {
        return firstGroups[rank];
    }

    List<Task> tasksOf(int group) {
        return plan.tasks().subList(firstTasks.getInt(group), firstTasks.getInt(group + 1));
    }

    Chain sends(Task task) {
        if (sends[task.index()] == null) {
            sends[task.index()] = newChain();
        }
        return sends[task.index()];
    }

    Chain receives(int group) {
        return receives[group];
    }

    int blockBytes() {
        return Budget.clamp(job.budget().bytesPerWorker() / 4 / (groups() + 1), 1 << 10, 1 << 15);
    }
}
