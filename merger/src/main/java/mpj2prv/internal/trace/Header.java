package mpj2prv.internal.trace;

import it.unimi.dsi.fastutil.ints.IntList;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/**
 * What a trace says before its records. Threads, tasks, applications and nodes are <em>indexes</em> here: they count
 * from 0 through the whole trace, in the order of the timeline's rows. The file's own <em>numbers</em> count from 1
 * within their parent.
 */
public final class Header implements Serializable {
    /** In the file's numbers. {@code line} is where a file defines it, or 0. */
    public record Communicator(long line, int application, int id, IntList tasks) implements Serializable {}

    /** An intercommunicator, in the file's numbers. {@code first} and {@code second} are communicator ids. */
    public record Intercommunicator(
            long line, int application, int id, int first, int firstLeader, int second, int secondLeader)
            implements Serializable {}

    private final long endTime;
    private final int[] firstCpuOfNode;
    private final int[] firstTaskOfApplication;
    private final int[] firstThreadOfTask;
    private final int[] nodeOfTask;
    private final int[] taskOfThread;
    private final List<Communicator> communicators;
    private final List<Intercommunicator> intercommunicators;

    public Header(
            long endTime,
            int[] cpusPerNode,
            int[] tasksPerApplication,
            int[] threadsPerTask,
            int[] nodeOfTask,
            List<Communicator> communicators,
            List<Intercommunicator> intercommunicators) {
        this.endTime = endTime;
        firstCpuOfNode = starts(cpusPerNode);
        firstTaskOfApplication = starts(tasksPerApplication);
        firstThreadOfTask = starts(threadsPerTask);
        this.nodeOfTask = nodeOfTask;
        this.communicators = communicators;
        this.intercommunicators = intercommunicators;
        taskOfThread = new int[firstThreadOfTask[threadsPerTask.length]];
        for (int task = 0; task < threadsPerTask.length; task++) {
            Arrays.fill(taskOfThread, firstThreadOfTask[task], firstThreadOfTask[task + 1], task);
        }
    }

    private static int[] starts(int[] counts) {
        int[] starts = new int[counts.length + 1];
        for (int i = 0; i < counts.length; i++) {
            starts[i + 1] = starts[i] + counts[i];
        }
        return starts;
    }

    private static int[] counts(int[] starts) {
        int[] counts = new int[starts.length - 1];
        for (int i = 0; i < counts.length; i++) {
            counts[i] = starts[i + 1] - starts[i];
        }
        return counts;
    }

    public Header endingAt(long time) {
        return new Header(
                time,
                counts(firstCpuOfNode),
                counts(firstTaskOfApplication),
                counts(firstThreadOfTask),
                nodeOfTask,
                communicators,
                intercommunicators);
    }

    /** In nanoseconds, like all times of this package. A file may have later records, but a stored trace does not. */
    public long endTime() {
        return endTime;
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

    /** The number of CPUs on all earlier nodes. */
    public int cpusBefore(int node) {
        return firstCpuOfNode[node];
    }

    public int firstTaskOf(int application) {
        return firstTaskOfApplication[application];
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

    /** The index of the task's first thread. Given the number of tasks, it returns the number of threads. */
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

    /** The CPU is an index. A node may have none. */
    public int nodeOfCpu(int cpu) {
        int found = Arrays.binarySearch(firstCpuOfNode, cpu);
        int node = found >= 0 ? found : -found - 2;
        while (firstCpuOfNode[node + 1] <= cpu) {
            node++;
        }
        return node;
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

    public List<Communicator> communicators() {
        return Collections.unmodifiableList(communicators);
    }

    public List<Intercommunicator> intercommunicators() {
        return Collections.unmodifiableList(intercommunicators);
    }
}
