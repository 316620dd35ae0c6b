package mpj2prv.internal.unify;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import mpj2prv.internal.base.Anomaly;
import mpj2prv.internal.base.Tally;
import mpj2prv.internal.plan.Application;
import mpj2prv.internal.plan.Layout;
import mpj2prv.internal.plan.Plan;
import mpj2prv.internal.translate.Communicator;
import mpj2prv.internal.translate.Findings;

/** The first line of the trace, and its communicator lines. */
final class HeaderText {
    /** Of threads, tasks or CPUs, in a default build of Paraver. */
    private static final int MOST_OBJECTS = 65_535;

    private final Plan plan;
    private final Layout layout;
    private final List<Findings.Outcome> outcomes;
    private final List<Communicator> communicators;
    private final Map<Communicator, Integer> ids;
    private final StringBuilder lines = new StringBuilder();
    private int lineCount;

    HeaderText(Plan plan, List<Findings.Outcome> outcomes, List<Communicator> sorted) {
        this.plan = plan;
        this.outcomes = outcomes;
        layout = plan.layout();
        communicators = sorted;
        ids = Aliases.number(sorted, 1);
    }

    String write(String date, long endTime, Tally tally) {
        long allThreads = 0;
        StringBuilder text = new StringBuilder(
                "#Paraver (" + date + "):" + endTime + "_ns:" + layout.hosts().size());
        StringJoiner cpus = new StringJoiner(",", "(", ")");
        for (int count : layout.cpusPerNode()) {
            cpus.add(String.valueOf(count));
        }
        text.append(cpus)
                .append(':')
                .append(layout.tasksPerApplication().length)
                .append(':');
        for (Application application : plan.inventory().applications()) {
            StringJoiner tasks = new StringJoiner(",", "(", "),");
            int kept = 0;
            for (int task = application.firstTask(); task < application.firstTask() + application.tasks(); task++) {
                if (layout.keeps(task)) {
                    int threads = Math.max(
                            plan.tasks().get(task).threads().size(),
                            outcomes.get(task).virtualThreads());
                    tasks.add(threads + ":" + layout.nodeOf(task));
                    kept++;
                    allThreads += threads;
                }
            }
            if (kept > 0) {
                text.append(kept).append(tasks);
                addCommunicators(application, kept == application.tasks());
            }
        }
        if (allThreads > MOST_OBJECTS) {
            tally.add(Anomaly.TOO_MANY_OBJECTS, allThreads);
        }
        return text.append(lineCount).append('\n').append(lines).toString();
    }

    /** As in mpi2prv's traces, ids are shared by all applications, and each lists them all. */
    private void addCommunicators(Application application, boolean whole) {
        String start = ":" + layout.applicationOf(application.firstTask()) + ":";
        for (Communicator communicator : communicators) {
            IntArrayList members = numbers(communicator.members(), application, whole);
            if (members.isEmpty()) {
                continue;
            }
            lineCount++;
            lines.append(communicator.isBridge() ? 'i' : 'c').append(start).append(ids.get(communicator));
            if (communicator.isBridge()) {
                boolean keepsPeers =
                        !numbers(communicator.peers(), application, whole).isEmpty();
                addGroup(communicator.members(), communicator.leaders().getInt(0), application, whole);
                addGroup(
                        keepsPeers ? communicator.peers() : communicator.members(),
                        communicator.leaders().getInt(1),
                        application,
                        whole);
            } else {
                lines.append(':').append(members.size());
                for (int i = 0; i < members.size(); i++) {
                    lines.append(':').append(members.getInt(i));
                }
            }
            lines.append('\n');
        }
    }

    /** The group's first task stands in for a leader that is not kept. */
    private void addGroup(IntArrayList group, int leader, Application application, boolean whole) {
        IntArrayList kept = numbers(IntArrayList.of(leader, 1), application, whole);
        kept = kept.isEmpty() ? numbers(group, application, whole) : kept;
        lines.append(':').append(ids.get(Communicator.of(group))).append(':').append(kept.getInt(0));
    }

    private IntArrayList numbers(IntArrayList ranges, Application application, boolean whole) {
        IntArrayList numbers = new IntArrayList();
        for (int i = 0; i < ranges.size(); i += 2) {
            for (int rank = ranges.getInt(i); rank < ranges.getInt(i) + ranges.getInt(i + 1); rank++) {
                if (whole) {
                    numbers.add(rank + 1);
                } else if (rank < application.tasks() && layout.keeps(application.firstTask() + rank)) {
                    numbers.add(layout.numberOf(application.firstTask() + rank));
                }
            }
        }
        return numbers;
    }
}
