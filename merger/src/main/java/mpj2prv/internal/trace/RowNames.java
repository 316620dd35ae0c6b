package mpj2prv.internal.trace;

import java.util.AbstractList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;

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

    /** The names that Extrae gives the CPUs: a running number and the node's name. */
    public static List<String> ofCpus(int[] cpusPerNode, List<String> nodes) {
        int[] ends = cpusPerNode.clone();
        for (int node = 1; node < ends.length; node++) {
            ends[node] += ends[node - 1];
        }
        int cpus = ends.length == 0 ? 0 : ends[ends.length - 1];
        int digits = String.valueOf(cpus).length();
        return onDemand(cpus, cpu -> {
            int node = Arrays.binarySearch(ends, cpu + 1);
            node = node < 0 ? -node - 1 : node;
            while (node > 0 && ends[node - 1] > cpu) {
                node--;
            }
            String number = String.valueOf(cpu + 1);
            return "0".repeat(digits - number.length()) + number + "." + nodes.get(node);
        });
    }

    /** A list that makes each name when it is asked for. There may be a million, and a rank needs only its share. */
    public static List<String> onDemand(int count, IntFunction<String> names) {
        return new AbstractList<>() {
            @Override
            public String get(int index) {
                return names.apply(Objects.checkIndex(index, count));
            }

            @Override
            public int size() {
                return count;
            }
        };
    }

    public RowNames mapped(UnaryOperator<String> change) {
        RowNames changed = new RowNames();
        levels.forEach((name, level) -> changed.add(
                name, new Level(level.announced, onDemand(level.names.size(), i -> change.apply(level.names.get(i))))));
        return changed;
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
