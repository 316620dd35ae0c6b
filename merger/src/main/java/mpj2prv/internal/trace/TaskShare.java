package mpj2prv.internal.trace;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntToDoubleFunction;

/** Which rank has which tasks. Each has consecutive ones, so joining the ranks' work in order keeps task order. */
public final class TaskShare {
    private final int[] firstTasks;

    /** Deals the tasks so that the ranks' weights are about equal. */
    public TaskShare(int tasks, IntToDoubleFunction weight, int ranks) {
        double total = 0;
        for (int task = 0; task < tasks; task++) {
            total += weight.applyAsDouble(task);
        }
        firstTasks = new int[ranks + 1];
        double dealt = 0;
        int next = 0;
        for (int rank = 0; rank < ranks; rank++) {
            firstTasks[rank] = next;
            // Shares are taken from what is left, so one huge task does not leave the ranks after it idle.
            double end = dealt + (total - dealt) / (ranks - rank);
            while (next < tasks && (next == firstTasks[rank] || dealt + weight.applyAsDouble(next) / 2 <= end)) {
                dealt += weight.applyAsDouble(next++);
            }
        }
        firstTasks[ranks] = tasks;
    }

    private TaskShare(int[] firstTasks) {
        this.firstTasks = firstTasks;
    }

    /** A copy for a cut: each kept task stays on its rank, under its new index. */
    public TaskShare keeping(boolean[] kept) {
        int[] before = keptBefore(kept);
        return new TaskShare(Arrays.stream(firstTasks).map(task -> before[task]).toArray());
    }

    /** How many kept tasks come before each task, and before the end. For a kept task, that is its new index. */
    public static int[] keptBefore(boolean[] kept) {
        int[] before = new int[kept.length + 1];
        for (int task = 0; task < kept.length; task++) {
            before[task + 1] = before[task] + (kept[task] ? 1 : 0);
        }
        return before;
    }

    /** A copy in which each rank's first task is moved forwards to the next task in {@code allowed}. */
    public TaskShare startingAt(BitSet allowed) {
        return new TaskShare(Arrays.stream(firstTasks)
                .map(task -> allowed.nextSetBit(task) < 0 ? tasks() : allowed.nextSetBit(task))
                .toArray());
    }

    public int ranks() {
        return firstTasks.length - 1;
    }

    public int tasks() {
        return firstTasks[ranks()];
    }

    /** The rank's first task. Given the number of ranks, it returns the number of tasks. */
    public int first(int rank) {
        return firstTasks[rank];
    }

    public int end(int rank) {
        return firstTasks[rank + 1];
    }
}
