package mpj2prv.internal.analysis.replay;

import it.unimi.dsi.fastutil.objects.ObjectArrayList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import mpj2prv.internal.analysis.activity.Steps;
import mpj2prv.internal.runtime.numbers.Bisection;
import mpj2prv.internal.trace.CallKind;

/** One collective call of all members. */
final class Collective {
    private static final Comparator<CallEntry> BY_TIME = (a, b) -> a.commonTime() != b.commonTime()
            ? Long.compare(a.commonTime(), b.commonTime())
            : Integer.compare(a.thread(), b.thread());

    final CollectiveMatcher.Group group;
    final long number;
    final CallKind kind;
    final List<Player> players = new ArrayList<>();
    boolean isComplete;

    /** Whether members are missing, because the scope leaves them out or their records have ended. */
    boolean isPartial;

    // On the members' own clocks.
    long firstEntry = Long.MAX_VALUE;
    long lastEntry;

    /** Null if the trace names none. */
    CallEntry root;

    /** In order of time, once it is complete. */
    private final ObjectArrayList<CallEntry> entries = new ObjectArrayList<>();

    private long firstExit = Long.MAX_VALUE;

    /** For each entry, the latest ideal clocks of it and all earlier ones. */
    private IdealTime[] ideals;

    Collective(CollectiveMatcher.Group group, long number, CallKind kind) {
        this.group = group;
        this.number = number;
        this.kind = kind;
    }

    void enter(Player player) {
        CallEntry entry = player.entry();
        players.add(player);
        entries.add(entry);
        firstEntry = Math.min(firstEntry, player.begin);
        lastEntry = Math.max(lastEntry, player.begin);
        firstExit = Math.min(firstExit, player.end - player.offset);
        if (!kind.lacksCommunicator()
                && (player.detail & Steps.IS_ROOT) != 0
                && (root == null || BY_TIME.compare(entry, root) < 0)) {
            root = entry;
        }
    }

    void complete() {
        isComplete = true;
        entries.unstableSort(BY_TIME);
        ideals = new IdealTime[entries.size()];
        for (int i = 0; i < ideals.length; i++) {
            ideals[i] = new IdealTime(entry(i).idealCommon(), entry(i).idealAhead());
            if (i > 0) {
                ideals[i].catchUp(ideals[i - 1]);
            }
        }
    }

    int size() {
        return entries.size();
    }

    CallEntry entry(int index) {
        return entries.get(index);
    }

    CallEntry last() {
        return entries.get(size() - 1);
    }

    boolean isRoot(CallEntry entry) {
        return root != null && entry.thread() == root.thread();
    }

    CallEntry firstBesideRoot() {
        return entries.get(isRoot(entries.get(0)) && size() > 1 ? 1 : 0);
    }

    IdealTime idealUpTo(int index) {
        return ideals[index];
    }

    /** Whether no member left before all had entered. */
    boolean synchronises() {
        return last().commonTime() <= firstExit;
    }

    /** The index of the last member to enter by that common time, or -1. */
    int lastBy(long time) {
        return Bisection.countUpTo(time, size(), index -> entry(index).commonTime()) - 1;
    }
}
