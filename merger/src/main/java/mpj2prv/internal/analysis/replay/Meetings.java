package mpj2prv.internal.analysis.replay;

import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import mpj2prv.internal.analysis.activity.Contexts;
import mpj2prv.internal.analysis.activity.Scope;
import mpj2prv.internal.analysis.activity.Steps;
import mpj2prv.internal.trace.CallKind;
import mpj2prv.internal.trace.Header;

/** Brings the members of each collective call together: a task's n-th call on a communicator meets the others' n-th. */
final class Meetings {
    private static final int OF_INIT = -1;
    private static final int OF_FINALIZE = -2;
    private static final int OF_WORLD = -3;

    /** Those that tests or waits for all have completed are never claimed, and must not pile up. */
    private static final int MOST_IMMEDIATE = 1024;

    /** Clocks of different nodes may differ by this much without any message showing it. */
    private static final long LEAST_LAG_BETWEEN_NODES = 1_000_000;

    private record Member(Player player, Entry entry, long end, long detail) {
        boolean has(long flag) {
            return (detail & flag) != 0;
        }
    }

    /** A communicator's tasks within the scope. */
    private static final class Group {
        final int[] tasks;
        final Int2LongOpenHashMap calls = new Int2LongOpenHashMap(2);
        final Long2ObjectLinkedOpenHashMap<Meeting> open = new Long2ObjectLinkedOpenHashMap<>(2);

        Group(int[] tasks) {
            this.tasks = tasks;
        }
    }

    /** One collective call of all members. */
    static final class Meeting {
        private final Group group;
        private final long number;
        private final CallKind kind;
        private final List<Member> members = new ArrayList<>();
        private boolean complete;
        private long ideal;
        private long idealRepeating;

        private Meeting(Group group, long number, CallKind kind) {
            this.group = group;
            this.number = number;
            this.kind = kind;
        }
    }

    long unknown;
    long largestLag;

    private final Scope scope;
    private final Header header;
    private final Contexts contexts;
    private final Blame blame;
    private final long tolerance;
    private final Consumer<Player> wake;
    private final Long2ObjectOpenHashMap<IntList> defined = new Long2ObjectOpenHashMap<>();
    private final Long2ObjectOpenHashMap<Group> groups = new Long2ObjectOpenHashMap<>();
    private final Int2ObjectOpenHashMap<List<Player>> playersOfTask = new Int2ObjectOpenHashMap<>();
    private boolean mismatched;
    private boolean incomplete;

    Meetings(Scope scope, Contexts contexts, Blame blame, long lagOfMessages, Consumer<Player> wake) {
        this.scope = scope;
        this.contexts = contexts;
        this.blame = blame;
        this.wake = wake;
        header = scope.header;
        tolerance = header.nodes() == 1 ? 0 : Math.max(LEAST_LAG_BETWEEN_NODES, 2 * lagOfMessages);
        header.communicators().forEach(group -> defined.put(key(group.application(), group.id()), group.tasks()));
        // The two sides of an intercommunicator have different ids, so each meets by itself.
        header.bridges()
                .forEach(bridge -> defined.put(
                        key(bridge.application(), bridge.id()),
                        defined.get(key(bridge.application(), bridge.first()))));
    }

    private static long key(int application, long id) {
        return (long) application << Integer.SIZE | (id & 0xFFFF_FFFFL);
    }

    void expect(Player player) {
        playersOfTask
                .computeIfAbsent(header.taskOf(player.thread), (IntFunction<List<Player>>) unused -> new ArrayList<>(1))
                .add(player);
    }

    void enter(Player player, CallKind kind) {
        if (kind == CallKind.WAIT && player.link == null) {
            player.meeting = player.immediateCollectives.poll();
        }
        Group group = kind.isCollective() ? groupOf(player, kind) : null;
        if (group == null) {
            return;
        }
        long number = group.calls.addTo(header.taskOf(player.thread), 1);
        Meeting meeting = group.open.get(number);
        if (meeting == null) {
            meeting = new Meeting(group, number, kind);
            group.open.put(number, meeting);
        }
        Member member = new Member(player, player.entry(), player.end, player.detail);
        mismatched |= meeting.kind != kind;
        meeting.members.add(member);
        meeting.ideal = Math.max(meeting.ideal, player.ideal);
        meeting.idealRepeating = Math.max(meeting.idealRepeating, player.idealRepeating);
        if (kind == CallKind.IMMEDIATE_COLLECTIVE) {
            if (player.immediateCollectives.size() == MOST_IMMEDIATE) {
                player.immediateCollectives.poll();
            }
            player.immediateCollectives.add(meeting);
        } else if (kind != CallKind.FINALIZE && (kind != CallKind.REDUCTION || member.has(Steps.IS_ROOT))) {
            player.meeting = meeting;
        }
        if (meeting.members.size() >= group.tasks.length) {
            complete(meeting);
        }
    }

    private Group groupOf(Player player, CallKind kind) {
        int application = header.applicationOf(header.taskOf(player.thread));
        long id = player.detail >>> Steps.FLAG_BITS;
        if (kind.isStartOrEnd()) {
            id = kind == CallKind.INIT ? OF_INIT : OF_FINALIZE;
        } else if (defined.get(key(application + 1, id)) == null) {
            // A call that a cut has opened again at time 0 has lost its communicator, which most likely was the world.
            boolean reopened = player.begin == 0;
            incomplete |= reopened;
            if (!reopened && !defined.isEmpty()) {
                unknown++;
                return null;
            }
            id = worldOf(application);
        }
        long key = key(application + 1, id);
        Group group = groups.get(key);
        if (group == null) {
            int tasks = header.tasksOf(application);
            IntStream numbers =
                    id < 0 ? IntStream.rangeClosed(1, tasks) : defined.get(key).intStream();
            group = new Group(numbers.filter(number -> number >= 1 && number <= tasks)
                    .map(number -> header.firstTaskOf(application) + number - 1)
                    .filter(scope::hasTask)
                    .distinct()
                    .toArray());
            groups.put(key, group);
        }
        return group;
    }

    private long worldOf(int application) {
        return header.communicators().stream()
                .filter(group ->
                        group.application() == application + 1 && group.tasks().size() == header.tasksOf(application))
                .mapToLong(Header.Communicator::id)
                .findFirst()
                .orElse(OF_WORLD);
    }

    /** Whether the player's call has no collective to see through, or that is complete. */
    boolean mayLeave(Player player) {
        Meeting meeting = player.meeting;
        if (meeting != null && !meeting.complete && player.forced) {
            // Where a cut or a killed run ends, those that are missing have simply ended too.
            incomplete |= !meeting.kind.isStartOrEnd();
            mismatched |= meeting.kind != CallKind.INIT
                    && meeting.kind != CallKind.IMMEDIATE_COLLECTIVE
                    && !haveAbsenteesEnded(meeting);
            complete(meeting);
        }
        player.forced = false;
        if (meeting != null && meeting.complete) {
            player.waitIdeallyUntil(meeting.ideal, meeting.idealRepeating);
            player.meeting = null;
        }
        return player.meeting == null;
    }

    private boolean haveAbsenteesEnded(Meeting meeting) {
        return Arrays.stream(meeting.group.tasks)
                .filter(task -> meeting.group.calls.get(task) <= meeting.number)
                .allMatch(task ->
                        playersOfTask.getOrDefault(task, List.of()).stream().allMatch(player -> player.finished));
    }

    private void complete(Meeting meeting) {
        meeting.complete = true;
        meeting.group.open.remove(meeting.number);
        List<Member> members = meeting.members;
        members.sort(Comparator.comparingLong((Member member) -> member.entry.time())
                .thenComparingInt(member -> member.entry.thread()));
        Entry last = members.get(members.size() - 1).entry;
        Entry root = members.stream()
                .filter(member -> member.has(Steps.IS_ROOT))
                .map(Member::entry)
                .findFirst()
                .orElse(null);
        Entry firstOther = members.get(members.get(0).has(Steps.IS_ROOT) && members.size() > 1 ? 1 : 0).entry;
        for (Member member : members) {
            boolean receives = !member.has(Steps.RECEIVES_NOTHING);
            if (meeting.kind == CallKind.BARRIER || (meeting.kind == CallKind.EXCHANGE && receives)) {
                largestLag = Math.max(largestLag, last.time() - member.end);
            }
            switch (meeting.kind) {
                case INIT, FINALIZE, BARRIER -> await(member, last, last);
                case EXCHANGE, UNEVEN_EXCHANGE -> await(member, receives ? last : null, last);
                case FROM_ROOT -> await(member, receives ? root : null, root);
                case REDUCTION, GATHERING -> await(member, member.has(Steps.IS_ROOT) ? last : null, firstOther);
                default -> {
                    // The trace does not tell whom these wait for.
                }
            }
            wake.accept(member.player);
        }
        members.clear();
    }

    /** As in Scalasca, a root's wait is counted only until the first of the others comes, though it needs the last. */
    private void await(Member member, Entry awaited, Entry countedUntil) {
        if (awaited != null && Math.min(awaited.time(), member.end) > member.entry.time()) {
            blame.addCollective(
                    member.player,
                    member.entry,
                    member.end,
                    contexts.kind(member.entry.context()),
                    awaited,
                    countedUntil);
        }
    }

    void finish() {
        for (Group group : groups.values()) {
            incomplete |= group.open.values().stream().anyMatch(meeting -> !meeting.kind.isStartOrEnd());
        }
    }

    /** Where calls are missing, members that are far apart in time show that the wrong calls have met. */
    boolean lineUp() {
        return !mismatched && !(incomplete && largestLag > tolerance);
    }
}
