package mpj2prv.internal.trace;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The objects that are left of a trace when only some tasks are kept, numbered again from 1 as a merge numbers them.
 */
public final class Renumbering {
    private final Header old;
    private final Header header;
    private final RowNames rowNames = new RowNames();
    private final boolean[] keptTasks;
    private final int[] newThreads;
    /** From a CPU's old number to its new one, or null if all tasks are kept. */
    private final Int2IntOpenHashMap newCpus;

    /** {@code usedCpus} are those on which the kept tasks have records. */
    public Renumbering(Definitions whole, long endTime, boolean[] keptTasks, BitSet usedCpus) {
        old = whole.header();
        this.keptTasks = keptTasks;
        IntArrayList tasks = new IntArrayList();
        IntArrayList threads = new IntArrayList();
        newThreads = new int[old.threads()];
        for (int task = 0; task < old.tasks(); task++) {
            for (int i = 0; keptTasks[task] && i < old.threadsOf(task); i++) {
                newThreads[old.firstThreadOf(task) + i] = threads.size();
                threads.add(old.firstThreadOf(task) + i);
            }
            if (keptTasks[task]) {
                tasks.add(task);
            }
        }
        if (tasks.size() == old.tasks()) {
            header = old.endingAt(endTime);
            newCpus = null;
            whole.rowNames().levels().forEach(rowNames::add);
            return;
        }
        int[] nodes = tasks.intStream()
                .map(old::nodeOf)
                .filter(node -> old.nodes() > 0)
                .distinct()
                .toArray();
        IntArrayList cpus = new IntArrayList();
        int[] cpusPerNode = new int[nodes.length];
        newCpus = new Int2IntOpenHashMap();
        Int2IntOpenHashMap newNodes = new Int2IntOpenHashMap();
        for (int node = 0; node < nodes.length; node++) {
            newNodes.put(nodes[node], node);
            int first = old.cpusBefore(nodes[node]) + 1;
            for (int cpu = usedCpus.nextSetBit(first);
                    old.hasCpu(nodes[node], cpu);
                    cpu = usedCpus.nextSetBit(cpu + 1)) {
                cpus.add(cpu - 1);
                newCpus.put(cpu, cpus.size());
                cpusPerNode[node]++;
            }
        }
        int[] applications =
                tasks.intStream().map(old::applicationOf).distinct().toArray();
        KeptCommunicators kept = new KeptCommunicators();
        int[] tasksPerApplication = new int[applications.length];
        for (int i = 0; i < applications.length; i++) {
            tasksPerApplication[i] = keepCommunicators(applications[i], i + 1, kept);
        }
        header = new Header(
                endTime,
                cpusPerNode,
                tasksPerApplication,
                tasks.intStream().map(old::threadsOf).toArray(),
                tasks.intStream().map(task -> newNodes.get(old.nodeOf(task))).toArray(),
                kept.groups,
                kept.intercommunicators);
        keepNames(
                whole.rowNames(),
                Map.of(
                        RowNames.CPU, cpus.toIntArray(),
                        RowNames.NODE, nodes,
                        RowNames.APPLICATION, applications,
                        RowNames.TASK, tasks.toIntArray(),
                        RowNames.THREAD, threads.toIntArray()),
                cpusPerNode);
    }

    /** Returns how many of the application's tasks are kept. */
    private int keepCommunicators(int application, int newNumber, KeptCommunicators kept) {
        int[] numbers = new int[old.tasksOf(application)];
        int count = 0;
        for (int task = 0; task < numbers.length; task++) {
            numbers[task] = keptTasks[old.firstTaskOf(application) + task] ? ++count : 0;
        }
        kept.add(
                newNumber,
                old.communicators().stream()
                        .filter(group -> group.application() == application + 1)
                        .toList(),
                old.intercommunicators().stream()
                        .filter(inter -> inter.application() == application + 1)
                        .toList(),
                numbers);
        return count;
    }

    /** Kept rows keep their names. But CPUs with Extrae's usual names, which hold their numbers, are named anew. */
    private void keepNames(RowNames whole, Map<String, int[]> keptByLevel, int[] cpusPerNode) {
        whole.levels().forEach((level, all) -> {
            if (!keptByLevel.containsKey(level)) {
                rowNames.add(level, all);
            } else if (level.equals(RowNames.CPU) && all.names().equals(numberedCpus(whole))) {
                rowNames.add(
                        level,
                        RowNames.ofCpus(cpusPerNode, names(whole, RowNames.NODE, keptByLevel.get(RowNames.NODE))));
            } else {
                rowNames.add(level, names(whole, level, keptByLevel.get(level)));
            }
        });
    }

    private List<String> numberedCpus(RowNames whole) {
        int[] nodes = IntStream.range(0, old.nodes()).toArray();
        int[] cpusPerNode = Arrays.stream(nodes).map(old::cpusOf).toArray();
        boolean plausible = whole.levels().get(RowNames.CPU).names().size() == old.cpus();
        return plausible ? RowNames.ofCpus(cpusPerNode, names(whole, RowNames.NODE, nodes)) : List.of();
    }

    private static List<String> names(RowNames whole, String level, int[] indexes) {
        return Arrays.stream(indexes)
                .mapToObj(index -> whole.name(level, index).orElse(level + " " + (index + 1)))
                .toList();
    }

    /** Keeps all tasks. */
    public static Renumbering none(Definitions whole) {
        boolean[] all = new boolean[whole.header().tasks()];
        Arrays.fill(all, true);
        return new Renumbering(whole, whole.header().endTime(), all, new BitSet());
    }

    public boolean[] keptTasks() {
        return keptTasks;
    }

    public Header header() {
        return header;
    }

    public RowNames rowNames() {
        return rowNames;
    }

    /** The new index of a kept thread. */
    public int thread(int oldIndex) {
        return newThreads[oldIndex];
    }

    /** 0, which stands for unknown, if the CPU is not on a node that is kept. */
    public long cpu(long oldNumber) {
        return newCpus == null || old.nodes() == 0
                ? oldNumber
                : oldNumber > old.cpus() ? 0 : newCpus.get((int) oldNumber);
    }
}
