package mpj2prv.internal.paraver;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/**
 * What a trace says before its records. Threads, tasks, applications and nodes are <em>indexes</em> here: they count
 * from 0 through the whole trace, in the order of the timeline's rows. The file's own <em>numbers</em> count from 1
 * within their parent.
 */
public final class Header {
    /** A {@code c:} line, in the file's numbers. */
    public record Communicator(long line, int application, int id, IntList tasks) {}

    /** An {@code i:} line, in the file's numbers. {@code first} and {@code second} are communicator ids. */
    public record Bridge(
            long line, int application, int id, int first, int firstLeader, int second, int secondLeader) {}

    // HeaderReader fills these.
    long ticks;
    long nanosecondsPerTick;
    long announcedCommunicators;
    int communicatorLines;
    int[] firstCpuOfNode;
    int[] firstTaskOfApplication;
    int[] firstThreadOfTask;
    int[] nodeOfTask;
    int[] taskOfThread;
    final List<Communicator> communicators = new ArrayList<>();
    final List<Bridge> bridges = new ArrayList<>();

    final List<String> oddities = new ArrayList<>();

    Header() {}

    /** In nanoseconds, like all times of this package. Records may lie beyond it. */
    public long endTime() {
        return ticks * nanosecondsPerTick;
    }

    /** 0 if the trace does not describe its machine. */
    public int nodes() {
        return firstCpuOfNode.length - 1;
    }

    public int cpus() {
        return firstCpuOfNode[nodes()];
    }

    public int cpusOf(int node) {
        return firstCpuOfNode[node + 1] - firstCpuOfNode[node];
    }

    /** Whether the CPU, numbered as in the records, belongs to the node. */
    public boolean hasCpu(int node, long cpu) {
        return cpu > firstCpuOfNode[node] && cpu <= firstCpuOfNode[node + 1];
    }

    public int applications() {
        return firstTaskOfApplication.length - 1;
    }

    public int tasks() {
        return nodeOfTask.length;
    }

    public int threads() {
        return taskOfThread.length;
    }

    public int tasksOf(int application) {
        return firstTaskOfApplication[application + 1] - firstTaskOfApplication[application];
    }

    public int threadsOf(int task) {
        return firstThreadOfTask[task + 1] - firstThreadOfTask[task];
    }

    public int firstThreadOf(int task) {
        return firstThreadOfTask[task];
    }

    public int taskOf(int thread) {
        return taskOfThread[thread];
    }

    /** Meaningless if there are no {@link #nodes}. */
    public int nodeOf(int task) {
        return nodeOfTask[task];
    }

    public int applicationOf(int task) {
        int found = Arrays.binarySearch(firstTaskOfApplication, task);
        return found >= 0 ? found : -found - 2;
    }

    /** The index of the thread with these numbers, or -1. */
    public int thread(long application, long task, long thread) {
        if (application < 1 || application > applications() || task < 1 || task > tasksOf((int) application - 1)) {
            return -1;
        }
        int index = firstTaskOfApplication[(int) application - 1] + (int) task - 1;
        return thread < 1 || thread > threadsOf(index) ? -1 : firstThreadOfTask[index] + (int) thread - 1;
    }

    /** {@code APPLICATION.TASK}. */
    public String taskName(int task) {
        int application = applicationOf(task);
        return (application + 1) + "." + (task - firstTaskOfApplication[application] + 1);
    }

    /** {@code APPLICATION.TASK.THREAD}. */
    public String threadName(int thread) {
        return taskName(taskOf(thread)) + "." + (thread - firstThreadOf(taskOf(thread)) + 1);
    }

    /** How many {@code c:} and {@code i:} lines the first line promises. */
    public long announcedCommunicators() {
        return announcedCommunicators;
    }

    /** How many there are, also those that cannot be read. */
    public int communicatorLines() {
        return communicatorLines;
    }

    /** What is wrong with it, but does not keep Paraver from loading the trace. */
    public List<String> oddities() {
        return Collections.unmodifiableList(oddities);
    }

    public List<Communicator> communicators() {
        return Collections.unmodifiableList(communicators);
    }

    public List<Bridge> bridges() {
        return Collections.unmodifiableList(bridges);
    }
}
