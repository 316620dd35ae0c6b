package mpj2prv.internal.merge.plan;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The objects of the output: nodes, CPUs, applications and tasks, numbered from 1. */
public final class Layout {
    private final List<String> hosts = new ArrayList<>();
    private final IntArrayList cpusPerNode = new IntArrayList();

    private final int[] nodes;
    private final int[] cpus;

    Layout(Inventory inventory, List<Task> tasks) {

        nodes = new int[tasks.size()];
        cpus = new int[inventory.threads.size()];

        // Nodes go by first appearance in the lists. Each file is one CPU, and a node's CPUs are consecutive.
        Map<String, Integer> nodeOfHost = new HashMap<>();
        for (ThreadFiles thread : inventory.threads) {
            Task task = tasks.get(inventory.applications.get(thread.application()).firstTask + thread.task());
            // By the task's host, since Paraver skips a record whose CPU is not on its task's node.
            if (nodeOfHost.putIfAbsent(task.host(), hosts.size()) == null) {
                hosts.add(task.host());
                cpusPerNode.add(0);
            }
            int node = nodeOfHost.get(task.host());
            nodes[task.index] = node + 1;
            cpus[task.firstRow + thread.thread()] = ++cpusPerNode.elements()[node];
        }
        int[] before = new int[hosts.size() + 1];
        for (int node = 1; node < hosts.size(); node++) {
            before[node + 1] = before[node] + cpusPerNode.getInt(node - 1);
        }
        for (Task task : tasks) {
            for (int thread = 0; thread < task.threads.size(); thread++) {
                cpus[task.firstRow + thread] += before[nodes[task.index]];
            }
        }
    }

    public int nodeOf(int task) {
        return nodes[task];
    }

    public int cpuOf(int row) {
        return cpus[row];
    }

    public int rows() {
        return cpus.length;
    }

    public List<String> hosts() {
        return hosts;
    }

    public int[] cpusPerNode() {
        return cpusPerNode.toIntArray();
    }
}
