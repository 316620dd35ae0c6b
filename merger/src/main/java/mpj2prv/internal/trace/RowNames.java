package mpj2prv.internal.trace;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The names of a trace's CPUs, nodes and threads. */
public final class RowNames {
    public static final String CPU = "CPU";
    public static final String NODE = "NODE";
    public static final String APPLICATION = "APPL";
    public static final String TASK = "TASK";
    public static final String THREAD = "THREAD";

    /** The names of one level, and how many its file promises. */
    public record Level(int announced, List<String> names) {}

    private final Map<String, Level> levels = new LinkedHashMap<>();

    public void add(String level, List<String> names) {
        add(level, new Level(names.size(), names));
    }

    public void add(String level, Level names) {
        levels.put(level, names);
    }

    /** As Extrae names them: a running number and the node's name. */
    public static List<String> ofCpus(int[] cpusPerNode, List<String> nodes) {
        int cpus = 0;
        for (int count : cpusPerNode) {
            cpus += count;
        }
        int digits = String.valueOf(cpus).length();
        List<String> names = new ArrayList<>();
        for (int node = 0; node < cpusPerNode.length; node++) {
            for (int i = 0; i < cpusPerNode[node]; i++) {
                String number = String.valueOf(names.size() + 1);
                names.add("0".repeat(digits - number.length()) + number + "." + nodes.get(node));
            }
        }
        return names;
    }

    /** In the order they were added. */
    public Map<String, Level> levels() {
        return Collections.unmodifiableMap(levels);
    }

    public Optional<String> thread(int index) {
        return name(THREAD, index);
    }

    public Optional<String> node(int index) {
        return name(NODE, index);
    }

    public Optional<String> name(String level, int index) {
        List<String> names = levels.containsKey(level) ? levels.get(level).names() : List.of();
        return index >= 0 && index < names.size() ? Optional.of(names.get(index)) : Optional.empty();
    }
}
