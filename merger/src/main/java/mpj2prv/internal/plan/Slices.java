package mpj2prv.internal.plan;

import java.util.List;

/** Which rank reads which tasks. Slices are consecutive, so joining the ranks' work in order keeps task order. */
public final class Slices {
    private final int[] firstTasks;

    Slices(List<Task> tasks, int ranks) {
        double total = 0;
        for (Task task : tasks) {
            total += weight(task);
        }
        firstTasks = new int[ranks + 1];
        double dealt = 0;
        int next = 0;
        for (int rank = 0; rank < ranks; rank++) {
            firstTasks[rank] = next;
            // Shares are taken from what is left, so one huge task does not leave the ranks after it idle.
            double end = dealt + (total - dealt) / (ranks - rank);
            while (next < tasks.size() && (next == firstTasks[rank] || dealt + weight(tasks.get(next)) / 2 <= end)) {
                dealt += weight(tasks.get(next++));
            }
        }
        firstTasks[ranks] = tasks.size();
    }

    /** Opening a file costs about as much as reading a few kilobytes. */
    private static double weight(Task task) {
        return task.bytes + 4096.0 * task.threads.size();
    }

    public int first(int rank) {
        return firstTasks[rank];
    }

    public int end(int rank) {
        return firstTasks[rank + 1];
    }
}
