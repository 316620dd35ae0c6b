package mpj2prv.internal.merge.translate;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.Serializable;

/**
 * A communicator, as the trace shows it. Duplicates are equal.
 *
 * @param members in order, as pairs of first task and count, so that the world of a million tasks is two numbers
 * @param peers for an intercommunicator, the members of the one that it was bridged through; else empty
 * @param leaders for an intercommunicator, the local and the remote one; else empty
 */
public record Communicator(IntArrayList members, IntArrayList peers, IntArrayList leaders)
        implements Comparable<Communicator>, Serializable {
    public static Communicator of(IntArrayList members) {
        return new Communicator(members, new IntArrayList(), new IntArrayList());
    }

    public static void addMember(IntArrayList members, int task) {
        int last = members.size() - 1;
        if (last > 0 && members.getInt(last - 1) + members.getInt(last) == task) {
            members.set(last, members.getInt(last) + 1);
        } else {
            members.add(task);
            members.add(1);
        }
    }

    public boolean isIntercommunicator() {
        return !leaders.isEmpty();
    }

    public int size() {
        int size = 0;
        for (int i = 1; i < members.size(); i += 2) {
            size += members.getInt(i);
        }
        return size;
    }

    /** Intercommunicators last, and larger ones first, so that the world has id 1. */
    @Override
    public int compareTo(Communicator other) {
        int order = Boolean.compare(isIntercommunicator(), other.isIntercommunicator());
        order = order != 0 ? order : Integer.compare(other.size(), size());
        order = order != 0 ? order : members.compareTo(other.members);
        order = order != 0 ? order : peers.compareTo(other.peers);
        return order != 0 ? order : leaders.compareTo(other.leaders);
    }

    // Written out, because a record's own are linked at their first call, which slows every start.
    @Override
    public boolean equals(Object other) {
        return other instanceof Communicator that
                && members.equals(that.members)
                && peers.equals(that.peers)
                && leaders.equals(that.leaders);
    }

    @Override
    public int hashCode() {
        return 31 * (31 * members.hashCode() + peers.hashCode()) + leaders.hashCode();
    }
}
