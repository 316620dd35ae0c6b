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
import mpj2prv.internal.trace.Records;

/**
 * Matches the members' calls of each collective operation during a replay, and tells {@link Blame} who waited for whom.
 *
 * <p>A trace does not link these calls. But MPI requires all members to call a communicator's collectives in one order,
 * so the n-th call of one task belongs with the n-th of the others. If tasks 1, 2 and 3 enter their fifth call at 10,
 * 12 and 30, then tasks 1 and 2 wait for task 3 until 30. Where calls are missing, as after a cut, the counts slip;
 * {@link #lineUp} tells whether the matching can still be trusted.
 */
final class CollectiveMatcher {
    private static final int OF_INIT = -1;
    private static final int OF_FINALIZE = -2;
    private static final int OF_WORLD = -3;

    /**
     * Non-blocking collectives that MPI_Test or MPI_Waitall completes never leave their queue, so the queue is capped.
     */
    private static final int MOST_IMMEDIATE = 1024;

    /** Clocks of different nodes may differ by this much without any message showing it. */
    private static final long LEAST_LAG_BETWEEN_NODES = 1_000_000;

    private record Member(Player player, Entry entry, long end, long detail) {
        boolean has(long flag) {
            return (detail & flag) != 0;
        }
    }

    private static final Comparator<Member> BY_ENTRY = (a, b) -> a.entry.time() != b.entry.time()
            ? Long.compare(a.entry.time(), b.entry.time())
            : Integer.compare(a.entry.thread(), b.entry.thread());

    /** A communicator's tasks within the scope. */
    private static final class Group {
        final int[] tasks;
        final Int2LongOpenHashMap calls = new Int2LongOpenHashMap(2);
        final Long2ObjectLinkedOpenHashMap<Collective> open = new Long2ObjectLinkedOpenHashMap<>(2);

        Group(int[] tasks) {
            this.tasks = tasks;
        }
    }

    /** One collective call of all members. */
    static final class Collective {
        private final Group group;
        private final long number;
        private final CallKind kind;
        private final List<Member> members = new ArrayList<>();
        private boolean complete;
        private long firstEntry = Long.MAX_VALUE;
        private long ideal;
        private long idealRepeating;

        private Collective(Group group, long number, CallKind kind) {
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
    private final ReplayOutline outline;
    private final long tolerance;
    private final Consumer<Player> wake;
    private final Long2ObjectOpenHashMap<IntList> defined = new Long2ObjectOpenHashMap<>();
    private final Long2ObjectOpenHashMap<Group> groups = new Long2ObjectOpenHashMap<>();
    private final Int2ObjectOpenHashMap<List<Player>> playersOfTask = new Int2ObjectOpenHashMap<>();
    private boolean mismatched;
    private boolean incomplete;

    CollectiveMatcher(
            Scope scope,
            Contexts contexts,
            Blame blame,
            ReplayOutline outline,
            long lagOfMessages,
            Consumer<Player> wake) {
        this.scope = scope;
        this.contexts = contexts;
        this.blame = blame;
        this.outline = outline;
        this.wake = wake;
        header = scope.header;
        tolerance = header.nodes() == 1 ? 0 : Math.max(LEAST_LAG_BETWEEN_NODES, 2 * lagOfMessages);
        header.communicators().forEach(group -> defined.put(key(group.application(), group.id()), group.tasks()));
        // The two sides of an intercommunicator have different ids, so each side is matched separately.
        header.intercommunicators()
                .forEach(inter -> defined.put(
                        key(inter.application(), inter.id()), defined.get(key(inter.application(), inter.first()))));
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
        if (kind == CallKind.WAIT
                && player.detail == Script.ENDS_COLLECTIVE
                && !player.immediateCollectives.isEmpty()) {
            player.collective = player.immediateCollectives.poll();
            outline.noteCollective(player.collective.firstEntry, player.begin);
        }
        Group group = kind.isCollective() ? groupOf(player, kind) : null;
        if (group == null) {
            return;
        }
        long number = group.calls.addTo(header.taskOf(player.thread), 1);
        Collective collective = group.open.get(number);
        if (collective == null) {
            collective = new Collective(group, number, kind);
            group.open.put(number, collective);
        }
        Member member = new Member(player, player.entry(), player.end, player.detail);
        mismatched |= collective.kind != kind;
        collective.members.add(member);
        collective.firstEntry = Math.min(collective.firstEntry, player.begin);
        collective.ideal = Math.max(collective.ideal, player.ideal);
        collective.idealRepeating = Math.max(collective.idealRepeating, player.idealRepeating);
        if (kind == CallKind.IMMEDIATE_COLLECTIVE) {
            if (player.immediateCollectives.size() == MOST_IMMEDIATE) {
                player.immediateCollectives.poll();
            }
            player.immediateCollectives.add(collective);
        } else if (kind != CallKind.FINALIZE && (kind != CallKind.REDUCTION || member.has(Steps.IS_ROOT))) {
            player.collective = collective;
        }
        if (collective.members.size() >= group.tasks.length) {
            complete(collective);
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

    /** Whether the player may leave its call: the call waits for no collective, or all members have entered it. */
    boolean mayLeave(Player player) {
        Collective collective = player.collective;
        if (collective != null && !collective.complete && player.forced) {
            // At the end of a cut or a killed run, a member may be missing only because its records have ended.
            incomplete |= !collective.kind.isStartOrEnd();
            mismatched |= collective.kind != CallKind.INIT
                    && collective.kind != CallKind.IMMEDIATE_COLLECTIVE
                    && !haveAbsenteesEnded(collective);
            complete(collective);
        }
        player.forced = false;
        if (collective != null && collective.complete) {
            player.waitIdeallyUntil(collective.ideal, collective.idealRepeating);
            player.collective = null;
        }
        return player.collective == null;
    }

    private boolean haveAbsenteesEnded(Collective collective) {
        return Arrays.stream(collective.group.tasks)
                .filter(task -> collective.group.calls.get(task) <= collective.number)
                .allMatch(task ->
                        playersOfTask.getOrDefault(task, List.of()).stream().allMatch(player -> player.finished));
    }

    private void complete(Collective collective) {
        collective.complete = true;
        collective.group.open.remove(collective.number);
        List<Member> members = collective.members;
        members.sort(BY_ENTRY);
        Entry last = members.get(members.size() - 1).entry;
        outline.noteCollective(collective.firstEntry, last.time());
        Entry root = null;
        for (Member member : members) {
            root = root == null && member.has(Steps.IS_ROOT) ? member.entry : root;
        }
        Entry firstOther = members.get(members.get(0).has(Steps.IS_ROOT) && members.size() > 1 ? 1 : 0).entry;
        for (Member member : members) {
            boolean receives = !member.has(Steps.RECEIVES_NOTHING);
            if (collective.kind == CallKind.BARRIER || (collective.kind == CallKind.EXCHANGE && receives)) {
                largestLag = Math.max(largestLag, last.time() - member.end);
            }
            switch (collective.kind) {
                case INIT, FINALIZE, BARRIER -> await(member, last, last);
                case EXCHANGE, UNEVEN_EXCHANGE -> await(member, receives ? last : null, last);
                case FROM_ROOT -> await(member, receives ? root : null, root);
                case REDUCTION, GATHERING -> await(member, member.has(Steps.IS_ROOT) ? last : null, firstOther);
                default -> {
                    // For the other kinds, the trace does not tell which member a call waits for.
                }
            }
            wake.accept(member.player);
        }
        members.clear();
    }

    /** Notes a member's wait for {@code awaited}. As in Scalasca, the tables count a root's wait only until the first other member comes, which is {@code countedUntil}. */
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
            for (Collective open : group.open.values()) {
                incomplete |= !open.kind.isStartOrEnd();
                outline.noteCollective(open.firstEntry, Records.MAX_TIME);
            }
        }
    }

    /**
     * Whether the right calls were matched. If some are missing and matched calls lie far apart in time, they were not.
     */
    boolean lineUp() {
        return !mismatched && !(incomplete && largestLag > tolerance);
    }
}
