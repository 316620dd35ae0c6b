package mpj2prv.internal.analysis.replay;

import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.function.IntFunction;
import java.util.function.LongFunction;
import mpj2prv.internal.analysis.account.Cause;
import mpj2prv.internal.analysis.activity.Activity;
import mpj2prv.internal.analysis.activity.Contexts;
import mpj2prv.internal.analysis.activity.Meetings;
import mpj2prv.internal.analysis.activity.Steps;
import mpj2prv.internal.analysis.activity.Vocabulary;
import mpj2prv.internal.trace.CallKind;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.Records;

/**
 * Matches the members' calls of each collective operation during a replay, and finds whom each waited for.
 *
 * <p>A trace does not link these calls. But MPI requires all members to call a communicator's collectives in one order, so the n-th
 * call of one task belongs with the n-th of the others. Where calls are missing, as after a cut, the counts slip, and the sums say so.
 *
 * <p>Which members a call needs depends on the library's algorithm, and for a neighbourhood on a topology that is not recorded. So a
 * call is taken to wait for the last member that entered while it was running. If tasks 1, 2 and 3 enter at 10, 12 and 30, and task 1
 * leaves at 13, then task 1 waited for task 2.
 *
 * <p>Calls without a recorded communicator are matched as if they were of the whole world. That is a guess, so they never make a replay fail.
 */
final class CollectiveMatcher {
    // MPI_Init and MPI_Finalize are matched as collectives of all tasks, each under an id of its own.
    private static final int OF_INIT = -1;
    private static final int OF_FINALIZE = -2;

    /** Immediate collectives that MPI_Test or MPI_Waitall completes never leave their queue, so the queue is capped. */
    private static final int MOST_IMMEDIATE = 1024;

    /** A communicator's tasks within the scope, and their calls in this section. */
    static final class Group {
        final long key;
        final int[] tasks;
        final boolean isPartial;
        final Int2LongOpenHashMap calls = new Int2LongOpenHashMap(2);
        final Long2ObjectLinkedOpenHashMap<Collective> open = new Long2ObjectLinkedOpenHashMap<>(2);

        Group(long key, CommunicatorTasks.Members members) {
            this.key = key;
            tasks = members.tasks();
            isPartial = members.isPartial();
        }
    }

    /** The last member to enter the latest meeting, or null. */
    CallEntry lastAtMeeting;

    private final Activity activity;
    private final Header header;
    private final Contexts contexts;
    private final CommunicatorTasks communicators;
    private final ReplaySums sums;
    private final SectionLog log;
    private final Playback playback;
    private final Long2ObjectOpenHashMap<Group> groups = new Long2ObjectOpenHashMap<>();

    /** By application and call. */
    private final Long2ObjectOpenHashMap<Group> guessedGroups = new Long2ObjectOpenHashMap<>();

    /** By thread, the immediate collectives that it has begun and not yet completed. */
    private final Int2ObjectOpenHashMap<Deque<Collective>> immediates = new Int2ObjectOpenHashMap<>();

    CollectiveMatcher(
            Activity activity,
            Contexts contexts,
            CommunicatorTasks communicators,
            ReplaySums sums,
            SectionLog log,
            Playback playback) {
        this.activity = activity;
        this.contexts = contexts;
        this.communicators = communicators;
        this.sums = sums;
        this.log = log;
        this.playback = playback;
        header = activity.scope.header;
    }

    void enter(Player player, CallKind kind) {
        if (kind.isCollective()) {
            Group group = kind.lacksCommunicator() ? guessedGroupOf(player) : groupOf(player, kind);
            if (group != null) {
                join(player, kind, group);
            }
        } else if (kind.completesRequests() && player.detail != 0) {
            awaitImmediate(player);
        }
    }

    private void awaitImmediate(Player player) {
        boolean isCertain = player.detail == Script.ENDS_COLLECTIVE;
        player.collective =
                isCertain ? immediatesOf(player).poll() : immediatesOf(player).peekLast();
        if (player.collective != null && isCertain) {
            log.noteCollective(player.collective.firstEntry, player.begin);
        }
    }

    private Deque<Collective> immediatesOf(Player player) {
        return immediates.computeIfAbsent(player.thread, (IntFunction<Deque<Collective>>) unused -> new ArrayDeque<>());
    }

    private void join(Player player, CallKind kind, Group group) {
        long number = group.calls.addTo(player.task, 1);
        Collective collective = group.open.get(number);
        if (collective == null) {
            collective = new Collective(group, number, kind);
            group.open.put(number, collective);
        }
        sums.isMismatched |= collective.kind != kind;
        collective.enter(player);
        player.meets = activity.outline.hasMeetings && Meetings.isMeeting(kind, player.detail, activity.worlds);
        if (kind != CallKind.IMMEDIATE_COLLECTIVE) {
            player.collective = collective;
        } else {
            Deque<Collective> open = immediatesOf(player);
            if (open.size() == MOST_IMMEDIATE) {
                open.poll();
            }
            open.add(collective);
        }
        if (collective.size() >= group.tasks.length) {
            complete(collective, group.isPartial);
            if (player.meets) {
                lastAtMeeting = collective.last();
                forgetGuesses(collective.firstEntry);
            }
        }
    }

    private Group guessedGroupOf(Player player) {
        int application = header.applicationOf(player.task);
        long key = CommunicatorTasks.key(application, contexts.keys(player.context)[Vocabulary.CALL]);
        return guessedGroups.computeIfAbsent(key, (LongFunction<Group>)
                unused -> new Group(~key, communicators.membersOf(application, CommunicatorTasks.OF_WORLD)));
    }

    private void forgetGuesses(long time) {
        guessedGroups
                .values()
                .forEach(group -> group.open
                        .values()
                        .forEach(open -> log.noteCollective(open.firstEntry, Math.max(open.lastEntry, time))));
        guessedGroups.clear();
    }

    private Group groupOf(Player player, CallKind kind) {
        int application = header.applicationOf(player.task);
        long id = player.detail >>> Steps.FLAG_BITS;
        if (kind.isStartOrEnd()) {
            id = kind == CallKind.INIT ? OF_INIT : OF_FINALIZE;
        } else if (!communicators.isDefined(application, id)) {
            // A call that a cut has opened again at time 0 has lost its communicator, which most likely was the world.
            boolean reopened = player.begin == 0;
            sums.isIncomplete |= reopened;
            if (!reopened && !communicators.isEmpty()) {
                sums.unknownCollectives++;
                player.rest = Cause.UNKNOWN_MEMBERS;
                return null;
            }
            id = communicators.worldOf(application);
        }
        long key = CommunicatorTasks.key(application, id);
        Group group = groups.get(key);
        if (group == null) {
            group = new Group(key, communicators.membersOf(application, id));
            groups.put(key, group);
        }
        return group;
    }

    /** Whether the player may leave its call: the call looks at no collective, or all members have entered it. */
    boolean mayLeave(Player player) {
        Collective collective = player.collective;
        if (collective != null && !collective.isComplete) {
            boolean isNeeded = isNeededBy(player);
            if (!player.forced) {
                player.need = isNeeded ? Player.Need.CERTAIN : Player.Need.OPTIONAL;
                return false;
            }
            if (isNeeded) {
                // At the end of a cut or a killed run, a member may be missing only because its records have ended.
                sums.isIncomplete |= !collective.kind.isStartOrEnd();
                sums.isMismatched |= collective.kind != CallKind.INIT
                        && collective.kind != CallKind.IMMEDIATE_COLLECTIVE
                        && !haveAbsenteesEnded(collective);
                complete(collective, true);
            } else if (collective.kind != CallKind.IMMEDIATE_COLLECTIVE) {
                markUnknown(player);
            }
        }
        player.forced = false;
        if (collective != null && collective.isComplete) {
            findWait(player, collective);
        }
        return true;
    }

    /** Whether the call waits for all members in Dimemas. */
    private static boolean isNeededBy(Player player) {
        return switch (player.collective.kind) {
            case FINALIZE, FILE_COLLECTIVE, UNNAMED_COLLECTIVE -> false;
            case REDUCTION -> (player.detail & Steps.IS_ROOT) != 0;
            case IMMEDIATE_COLLECTIVE -> player.detail == Script.ENDS_COLLECTIVE;
            default -> true;
        };
    }

    private static void markUnknown(Player player) {
        player.rest = player.rest == Cause.TRANSFER ? Cause.UNKNOWN_MEMBERS : player.rest;
    }

    private boolean haveAbsenteesEnded(Collective collective) {
        return Arrays.stream(collective.group.tasks)
                .filter(task -> collective.group.calls.get(task) <= collective.number)
                .allMatch(playback::hasEnded);
    }

    private void complete(Collective collective, boolean isPartial) {
        collective.complete();
        collective.isPartial = isPartial;
        collective.group.open.remove(collective.number);
        log.noteCollective(collective.firstEntry, collective.lastEntry);
        collective.players.forEach(playback::wake);
        collective.players.clear();
    }

    private void findWait(Player player, Collective collective) {
        CallKind kind = collective.kind;
        boolean receives = kind.lacksCommunicator()
                || kind == CallKind.IMMEDIATE_COLLECTIVE
                || (player.detail & Steps.RECEIVES_NOTHING) == 0;
        boolean needsAll = kind.isStartOrEnd() || kind == CallKind.BARRIER || (kind == CallKind.EXCHANGE && receives);
        long exit = player.end - player.offset;
        int awaited = needsAll ? collective.size() - 1 : collective.lastBy(exit);
        boolean isDoubtful = kind.lacksCommunicator()
                ? !collective.synchronises()
                : kind == CallKind.IMMEDIATE_COLLECTIVE && !isNeededBy(player);
        if (needsAll && !kind.isStartOrEnd()) {
            sums.largestLag = Math.max(sums.largestLag, collective.last().commonTime() - exit);
        }
        if (collective.isPartial || (kind.lacksCommunicator() && awaited < collective.size() - 1)) {
            markUnknown(player);
        }
        CallEntry late = awaited < 0 ? null : collective.entry(awaited);
        boolean isHeld = late != null
                && player.hold(
                        late,
                        late.time(),
                        kind == CallKind.FROM_ROOT && collective.isRoot(late) ? Cause.LATE_ROOT : Cause.LATE_MEMBER,
                        isDoubtful);
        if (activity.followsDimemas
                ? isNeededBy(player)
                : late != null
                        && kind != CallKind.FINALIZE
                        && (isHeld || isNeededBy(player) || (kind.lacksCommunicator() && !isDoubtful))) {
            player.ideal.catchUp(collective.idealUpTo(activity.followsDimemas ? collective.size() - 1 : awaited));
        }
        CallEntry counted = switch (kind) {
            case INIT, FINALIZE -> null;
            case BARRIER -> collective.last();
            case EXCHANGE, UNEVEN_EXCHANGE -> receives ? collective.last() : null;
            case FROM_ROOT -> receives ? collective.root : null;
            // As in Scalasca, the table counts a root's wait only until the first other member comes.
            case REDUCTION, GATHERING -> (player.detail & Steps.IS_ROOT) != 0 ? collective.firstBesideRoot() : null;
            default -> isHeld ? late : null;
        };
        if (counted != null) {
            sums.waits.add(sums.waits.atCollectives, player, counted.commonTime() + player.offset, counted);
        }
    }

    /** After the call is booked. */
    void leave(Player player) {
        Collective collective = player.collective;
        player.collective = null;
        if (player.meets) {
            player.leaveMeeting();
        } else if (collective != null
                && collective.isComplete
                && collective.kind != CallKind.IMMEDIATE_COLLECTIVE
                && collective.synchronises()) {
            player.past = player.past.after(collective.group.key, collective.number, player.spentUntil(player.end));
        }
    }

    void finish() {
        forgetGuesses(Records.MAX_TIME);
        for (Group group : groups.values()) {
            for (Collective open : group.open.values()) {
                sums.isIncomplete |= !open.kind.isStartOrEnd();
                log.noteCollective(open.firstEntry, Records.MAX_TIME);
            }
        }
    }
}
