package mpj2prv.internal.verify;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.RowNames;

/** Compares what stands outside the records, except the labels. */
record HeaderDiff(FindingLog<Aspect> findings) {

    void compareHeaders(Header a, Header b) {
        compare(Aspect.HEADER, "end time", a.endTime(), b.endTime());
        compare(Aspect.HEADER, "nodes", a.nodes(), b.nodes());
        for (int node = 0; node < Math.min(a.nodes(), b.nodes()); node++) {
            compare(Aspect.HEADER, "CPUs of node " + (node + 1), a.cpusOf(node), b.cpusOf(node));
        }
        compare(Aspect.HEADER, "applications", a.applications(), b.applications());
        for (int application = 0; application < Math.min(a.applications(), b.applications()); application++) {
            compare(
                    Aspect.HEADER,
                    "tasks of application " + (application + 1),
                    a.tasksOf(application),
                    b.tasksOf(application));
        }
        for (int task = 0; task < Math.min(a.tasks(), b.tasks()); task++) {
            compare(Aspect.HEADER, "threads of task " + a.taskName(task), a.threadsOf(task), b.threadsOf(task));
            compare(Aspect.HEADER, "node of task " + a.taskName(task), a.nodeOf(task) + 1, b.nodeOf(task) + 1);
        }
    }

    void compareCommunicators(Meanings a, Meanings b) {
        Map<String, Integer> surplusInA = new TreeMap<>();
        a.communicators().forEach(communicator -> surplusInA.merge(communicator, 1, Integer::sum));
        b.communicators().forEach(communicator -> surplusInA.merge(communicator, -1, Integer::sum));
        surplusInA.forEach((communicator, surplus) -> {
            if (surplus != 0) {
                findings.add(Aspect.COMMUNICATORS, () -> "only in " + (surplus > 0 ? "A: " : "B: ") + communicator);
            }
        });
    }

    void compareRows(RowNames a, RowNames b) {
        Set<String> levels = new LinkedHashSet<>(a.levels().keySet());
        levels.addAll(b.levels().keySet());
        RowNames.Level none = new RowNames.Level(0, List.of());
        for (String level : levels) {
            RowNames.Level inA = a.levels().getOrDefault(level, none);
            RowNames.Level inB = b.levels().getOrDefault(level, none);
            compare(Aspect.ROWS, "size of level " + level, inA.announced(), inB.announced());
            if (inA.announced() == inB.announced()) {
                compare(
                        Aspect.ROWS,
                        "names of level " + level,
                        inA.names().size(),
                        inB.names().size());
            }
            for (int row = 0; row < Math.min(inA.names().size(), inB.names().size()); row++) {
                compare(
                        Aspect.ROWS,
                        level + " " + (row + 1),
                        inA.names().get(row),
                        inB.names().get(row));
            }
        }
    }

    private <T> void compare(Aspect aspect, String what, T inA, T inB) {
        if (!inA.equals(inB)) {
            findings.add(aspect, () -> what + ": " + inA + " in A, " + inB + " in B");
        }
    }
}
