package mpj2prv.internal.trace;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** The communicators that are left when only some tasks are kept, in those tasks' new numbers. */
public final class KeptCommunicators {
    public final List<Header.Communicator> groups = new ArrayList<>();
    public final List<Header.Intercommunicator> intercommunicators = new ArrayList<>();

    /**
     * Adds those of one application.
     *
     * @param application its new number
     * @param numbers each of its tasks' new number, or 0 for one that is not kept
     */
    public void add(
            int application,
            List<Header.Communicator> oldGroups,
            List<Header.Intercommunicator> oldIntercommunicators,
            int[] numbers) {
        // An application also lists the communicators of larger ones. If it is whole, they stay as they are.
        boolean whole = numbers[numbers.length - 1] == numbers.length;
        IntUnaryOperator numberOf = old -> whole ? old : old < 1 || old > numbers.length ? 0 : numbers[old - 1];
        Int2IntOpenHashMap firstMembers = new Int2IntOpenHashMap();
        for (Header.Communicator group : oldGroups) {
            IntArrayList members = new IntArrayList(1);
            for (int i = 0; i < group.tasks().size(); i++) {
                int number = numberOf.applyAsInt(group.tasks().getInt(i));
                if (number != 0) {
                    members.add(number);
                }
            }
            if (!members.isEmpty()) {
                groups.add(new Header.Communicator(0, application, group.id(), members));
                firstMembers.put(group.id(), members.getInt(0));
            }
        }
        for (Header.Intercommunicator inter : oldIntercommunicators) {
            if (firstMembers.containsKey(inter.first())) {
                int second = firstMembers.containsKey(inter.second()) ? inter.second() : inter.first();
                // A group's first task stands in for a leader that is not kept.
                int firstLeader = numberOf.applyAsInt(inter.firstLeader());
                int secondLeader = numberOf.applyAsInt(inter.secondLeader());
                intercommunicators.add(new Header.Intercommunicator(
                        0,
                        application,
                        inter.id(),
                        inter.first(),
                        firstLeader == 0 ? firstMembers.get(inter.first()) : firstLeader,
                        second,
                        secondLeader == 0 ? firstMembers.get(second) : secondLeader));
            }
        }
    }
}
