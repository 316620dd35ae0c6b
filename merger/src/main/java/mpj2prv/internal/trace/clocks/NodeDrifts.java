package mpj2prv.internal.trace.clocks;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.threads.Registry;
import mpj2prv.internal.trace.Definitions;
import mpj2prv.internal.trace.Header;

/** Estimates each node's offset and drift against the first, along a tree of the links between nodes. */
public final class NodeDrifts {
    /** The estimate takes 16 KB for each clock, so the tasks of a larger run always share their node's. */
    private static final int MOST_CLOCKS_BY_TASK = 2048;

    private record Edge(int from, int to, Drift drift, boolean twoWay) {}

    private final List<String> hosts;
    private final int[] nodeOfTask;
    private final Drift[] drifts;

    /** Added to all times, so that none falls before 0. */
    private final double margin;

    /** All ranks call this together. */
    public NodeDrifts(RankContext context, Arrows arrows) {
        Registry<String> nodes = new Registry<>();
        Definitions trace = arrows.trace().definitions();
        Header header = trace.header();
        // A merge that synchronised each task by itself has given the tasks of one node different offsets. Each then
        // counts as a node.
        boolean byTask = context.ranks().sum(arrows.trace().backwardMessages().withinNodes()) > 0
                && header.tasks() <= MOST_CLOCKS_BY_TASK;
        // Without nodes, any two tasks may have different clocks.
        nodeOfTask = IntStream.range(0, header.tasks())
                .map(task -> nodes.numberOf(
                        byTask
                                ? "task " + header.taskName(task)
                                : hostOf(trace, header.nodes() == 0 ? task : header.nodeOf(task))))
                .toArray();
        hosts = nodes.entries();
        List<NodeLinks> parts = new ArrayList<>();
        arrows.forEach(() -> {
            parts.add(new NodeLinks());
            return measurer(parts.get(parts.size() - 1), header.endTime());
        });
        NodeLinks all = new NodeLinks();
        parts.forEach(all::addAll);
        context.ranks().sendToRoot(all, all::addAll);
        drifts = context.ranks().share(() -> estimate(all));
        margin = Arrays.stream(drifts).mapToDouble(Drift::offset).reduce(0, Math::max);
    }

    private static String hostOf(Definitions trace, int node) {
        return trace.rowNames().node(node).orElse("node " + (node + 1));
    }

    private Arrows.Visitor measurer(NodeLinks links, long endTime) {
        return (sender, sent, receiver, received) -> {
            int node = nodeOfTask[sender];
            int partner = nodeOfTask[receiver];
            NodeLinks.Link there = node == partner ? null : links.between(node, partner);
            NodeLinks.Link back = node == partner ? null : links.between(partner, node);
            int stretch = Envelope.stretchOf(sent, endTime);
            if (there != null) {
                there.outgoing().add(stretch, sent, received - sent);
            }
            if (back != null) {
                back.incoming().add(stretch, sent, received - sent);
            }
        };
    }

    private Drift[] estimate(NodeLinks links) {
        List<List<Edge>> edges = new ArrayList<>();
        hosts.forEach(host -> edges.add(new ArrayList<>()));
        for (int node = 0; node < hosts.size(); node++) {
            for (Map.Entry<Integer, NodeLinks.Link> link : links.of(node).entrySet()) {
                Drift drift = link.getValue().drift();
                boolean isTwoWay = link.getValue().isTwoWay();
                edges.get(node).add(new Edge(node, link.getKey(), drift, isTwoWay));
                edges.get(link.getKey()).add(new Edge(link.getKey(), node, drift.times(-1), isTwoWay));
            }
        }
        Drift[] found = new Drift[hosts.size()];
        for (int root = 0; root < found.length; root++) {
            if (found[root] == null) {
                spread(root, edges, found);
            }
        }
        Drift[] none = new Drift[found.length];
        Arrays.fill(none, Drift.NONE);
        // Few or slow messages can mislead the estimate, and then the clocks are better left alone.
        boolean plausible = Arrays.stream(found).allMatch(drift -> Math.abs(drift.rate()) < 0.5);
        return plausible && backwardness(links, found) < backwardness(links, none) ? found : none;
    }

    /** Breadth first, so that errors add up over few links, and over one-way links only where nothing else leads. */
    private static void spread(int root, List<List<Edge>> edges, Drift[] found) {
        Deque<Edge> twoWay = new ArrayDeque<>(List.of(new Edge(root, root, Drift.NONE, true)));
        Deque<Edge> oneWay = new ArrayDeque<>();
        while (!twoWay.isEmpty() || !oneWay.isEmpty()) {
            Edge edge = twoWay.isEmpty() ? oneWay.poll() : twoWay.poll();
            if (found[edge.to] == null) {
                found[edge.to] = edge.to == root ? Drift.NONE : found[edge.from].plus(edge.drift);
                edges.get(edge.to).forEach(next -> (next.twoWay ? twoWay : oneWay).add(next));
            }
        }
    }

    private static double backwardness(NodeLinks links, Drift[] drifts) {
        double sum = 0;
        for (int node = 0; node < drifts.length; node++) {
            for (Map.Entry<Integer, NodeLinks.Link> link : links.of(node).entrySet()) {
                Drift ahead = drifts[link.getKey()].plus(drifts[node].times(-1));
                sum += link.getValue().outgoing().backwardness(ahead)
                        + link.getValue().incoming().backwardness(ahead.times(-1));
            }
        }
        return sum;
    }

    /** What is taken off each task's times. */
    public Drift[] byTask() {
        return Arrays.stream(nodeOfTask)
                .mapToObj(node -> drifts[node].plus(new Drift(-margin, 0)))
                .toArray(Drift[]::new);
    }

    public Map<String, Drift> byHost() {
        Map<String, Drift> all = new LinkedHashMap<>();
        for (int node = 0; node < drifts.length; node++) {
            all.put(hosts.get(node), drifts[node]);
        }
        return all;
    }
}
