package mpj2prv.internal.merge.match;

import java.util.List;
import mpj2prv.internal.merge.plan.MergeJob;
import mpj2prv.internal.merge.plan.Plan;
import mpj2prv.internal.merge.plan.Task;
import mpj2prv.internal.runtime.store.BlockStore;
import mpj2prv.internal.runtime.store.Chain;
import mpj2prv.internal.trace.TaskGroups;

/**
 * A rank's unmatched halves. Sends are kept by task. Receives are kept by group of senders.
 */
public final class Halves {

    private final MergeJob job;
    private final Plan plan;
    private final TaskGroups groups;
    private final Chain[] sends;
    private final Chain[] receives;

    public Halves(MergeJob job, Plan plan) {
        this.job = job;
        this.plan = plan;
        groups = new TaskGroups(plan.slices(), plan.agreedBudget().threads(), task -> true);
        receives = new Chain[groups.count()];
        for (int group = 0; group < receives.length; group++) {
            receives[group] = newChain();
        }
        sends = new Chain[plan.tasks().size()];
    }

    Chain newChain() {
        return job.store().newChain(BlockStore.Lifetime.UNTIL_MATCHED);
    }

    int groups() {
        return receives.length;
    }

    int groupOf(int task) {
        return groups.groupOf(task);
    }

    int firstGroup(int rank) {
        return groups.firstGroup(rank);
    }

    List<Task> tasksOf(int group) {
        return plan.tasks().subList(groups.firstTask(group), groups.firstTask(group + 1));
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
        return groups.blockBytes(job.budget());
    }
}
