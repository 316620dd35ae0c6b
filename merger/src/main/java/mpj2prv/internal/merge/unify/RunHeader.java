package mpj2prv.internal.merge.unify;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import mpj2prv.internal.merge.plan.Application;
import mpj2prv.internal.merge.plan.Layout;
import mpj2prv.internal.merge.plan.Plan;
import mpj2prv.internal.merge.plan.Task;
import mpj2prv.internal.merge.translate.Communicator;
import mpj2prv.internal.merge.translate.RankDefinitions;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.KeptCommunicators;

/** Makes the header of a merged run. */
final class RunHeader {
    private RunHeader() {}

    /** {@code sorted} are the communicators in the order of their ids. */
    static Header of(
            Plan plan, Map<Integer, RankDefinitions.Outcome> outcomes, List<Communicator> sorted, long endTime) {
        Layout layout = plan.layout();
        IntArrayList threads = new IntArrayList();
        IntArrayList nodes = new IntArrayList();
        for (Task task : plan.tasks()) {
            threads.add(Math.max(task.threadCount(), outcomes.get(task.index()).virtualThreads()));
            nodes.add(layout.nodeOf(task.index()) - 1);
        }
        KeptCommunicators kept = keptCommunicators(plan, sorted);
        return new Header(
                endTime,
                layout.cpusPerNode(),
                plan.inventory().applications().stream()
                        .mapToInt(Application::tasks)
                        .toArray(),
                threads.toIntArray(),
                nodes.toIntArray(),
                kept.groups,
                kept.intercommunicators);
    }

    /** As in mpi2prv's traces, ids are shared by all applications, and each lists them all. */
    private static KeptCommunicators keptCommunicators(Plan plan, List<Communicator> sorted) {
        Map<Communicator, Integer> ids = Aliases.number(sorted, 1);
        List<Header.Communicator> groups = new ArrayList<>();
        List<Header.Intercommunicator> intercommunicators = new ArrayList<>();
        for (Communicator communicator : sorted) {
            if (communicator.isIntercommunicator()) {
                intercommunicators.add(new Header.Intercommunicator(
                        0,
                        0,
                        ids.get(communicator),
                        ids.get(Communicator.of(communicator.members())),
                        communicator.leaders().getInt(0) + 1,
                        ids.get(Communicator.of(communicator.peers())),
                        communicator.leaders().getInt(1) + 1));
            } else {
                groups.add(new Header.Communicator(0, 0, ids.get(communicator), numbers(communicator.members())));
            }
        }
        KeptCommunicators kept = new KeptCommunicators();
        int number = 0;
        for (Application application : plan.inventory().applications()) {
            int[] allTasks = IntStream.rangeClosed(1, application.tasks()).toArray();
            kept.add(++number, groups, intercommunicators, allTasks);
        }
        return kept;
    }

    private static IntArrayList numbers(IntArrayList ranges) {
        IntArrayList numbers = new IntArrayList(1);
        for (int i = 0; i < ranges.size(); i += 2) {
            for (int rank = ranges.getInt(i); rank < ranges.getInt(i) + ranges.getInt(i + 1); rank++) {
                numbers.add(rank + 1);
            }
        }
        return numbers;
    }
}
