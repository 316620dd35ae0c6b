package mpj2prv.internal.trace;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.function.IntPredicate;
import mpj2prv.internal.runtime.threads.Budget;

/** Divides each rank's tasks into groups: enough to keep its threads busy, and so few that each can have a buffer. */
public final class TaskGroups {
    private static final int GROUPS = 256;

    private final IntArrayList firstTasks = new IntArrayList();
    private final int[] firstGroups;
    private final int[] groupOfTask;

    /** {@code threads} must be the same on all ranks. Each group begins at a task that {@code mayBegin} accepts. */
    public TaskGroups(TaskShare share, int threads, IntPredicate mayBegin) {
        int groupsPerRank = Math.max(GROUPS / share.ranks(), 2 * threads);
        firstGroups = new int[share.ranks() + 1];
        groupOfTask = new int[share.tasks()];
        for (int rank = 0; rank < share.ranks(); rank++) {
            int first = share.first(rank);
            int end = share.end(rank);
            for (int task = first, step = (end - first - 1) / groupsPerRank + 1; task < end; task++) {
                if (task == first || (task - firstTasks.topInt() >= step && mayBegin.test(task))) {
                    firstTasks.add(task);
                }
                groupOfTask[task] = firstTasks.size() - 1;
            }
            firstGroups[rank + 1] = firstTasks.size();
        }
        firstTasks.add(groupOfTask.length);
    }

    public int count() {
        return firstTasks.size() - 1;
    }

    public int groupOf(int task) {
        return groupOfTask[task];
    }

    public int firstGroup(int rank) {
        return firstGroups[rank];
    }

    /** The group's first task. Given the number of groups, it returns the number of tasks. */
    public int firstTask(int group) {
        return firstTasks.getInt(group);
    }

    /** The size of one worker's buffer for one group. */
    public int blockBytes(Budget budget) {
        return Budget.clamp(budget.bytesPerWorker() / 4 / (count() + 1), 1 << 10, 1 << 15);
    }
}
