package mpj2prv.internal.analysis.replay;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.stream.IntStream;
import mpj2prv.internal.analysis.account.Cause;
import mpj2prv.internal.analysis.account.Loss;
import mpj2prv.internal.analysis.activity.Activity;
import mpj2prv.internal.analysis.activity.Contexts;
import mpj2prv.internal.trace.CallKind;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.Span;

/**
 * Plays the scripts of one section against each other. A thread goes on until it needs a moment that its partner has not reached.
 * Threads take turns in the order of the recorded time, so only the messages in flight are held in memory.
 *
 * <p>On the ideal network, a transfer takes no time and all else keeps its length. If task 1 works for 30 and then sends, and task 2
 * works for 10 and then receives, both calls end at 30, however long the message really took.
 */
final class Playback {
    private static final int CALLS_PER_TURN = 32;

    /** Breaking a deadlock scans every thread. After this many, all threads with the weakest need are released at once. */
    private static final int CAREFUL_RELEASES = 256;

    private final Activity activity;
    private final Contexts contexts;
    private final IdealClocks clocks;
    private final ReplaySums sums;
    private final SectionLog log;
    private final Blame blame;
    private final Handovers handovers = new Handovers();

    /** Null if the collectives are left unmatched. */
    private final CollectiveMatcher collectives;

    private final List<Player> players = new ArrayList<>();

    /** By thread, and null for one without a script. */
    private final Player[] byThread;

    private final PriorityQueue<Player> ready = new PriorityQueue<>();

    private final Moments moments = new Moments();

    private long now;
    private int releases;
    private boolean isBeforeScope;

    /** {@code communicators} is empty to leave the collectives unmatched. */
    Playback(
            Scripts scripts,
            int section,
            Contexts contexts,
            Optional<CommunicatorTasks> communicators,
            ReplaySums sums,
            SectionLog log) {
        activity = scripts.activity;
        clocks = scripts.clocks;
        this.contexts = contexts;
        this.sums = sums;
        this.log = log;
        blame = new Blame(activity.workforce().focus, contexts, sums.ledger);
        collectives = communicators
                .map(all -> new CollectiveMatcher(activity, contexts, all, sums, log, this))
                .orElse(null);
        byThread = new Player[activity.scope.header.threads()];
        IdealTime start = new IdealTime(0, new long[clocks.count]);
        for (int index = 0; index < scripts.threads.length; index++) {
            Player player = new Player(scripts.threads[index], scripts.read(section, index), activity, start);
            players.add(player);
            byThread[player.thread] = player;
        }
    }

    /** Returns where the critical path leaves the section: at the meeting that ends it, or for the last at the thread that ends last. */
    ReplayOutline.Place play(boolean isLast) {
        ready.addAll(players);
        // All threads first go as far as the scope, so that their turns within it do not depend on where the scripts
        // begin.
        isBeforeScope = activity.scope.from > 0;
        playReady();
        isBeforeScope = false;
        players.stream().filter(player -> player.isAtScope).forEach(ready::add);
        do {
            playReady();
        } while (release());
        if (collectives != null) {
            collectives.finish();
        }
        IdealTime latest = new IdealTime(0, new long[clocks.count]);
        players.forEach(player -> latest.catchUp(player.ideal));
        Arrays.setAll(sums.ideal, clock -> sums.ideal[clock] + latest.of(clock));
        if (!isLast && collectives != null && collectives.lastAtMeeting != null) {
            return new ReplayOutline.Place(collectives.lastAtMeeting.thread(), collectives.lastAtMeeting.time());
        }
        return players.stream()
                .reduce((a, b) -> b.end > a.end ? b : a)
                .map(last -> new ReplayOutline.Place(last.thread, last.end))
                .orElse(new ReplayOutline.Place(0, 0));
    }

    private void playReady() {
        for (Player player; (player = ready.poll()) != null; ) {
            now = player.turn;
            takeTurn(player);
        }
    }

    private void takeTurn(Player player) {
        for (int left = CALLS_PER_TURN; left > 0; left--) {
            if (!player.inCall) {
                if (!player.isAtScope && !player.nextCall()) {
                    return;
                }
                player.isAtScope = isBeforeScope && player.end >= activity.scope.from;
                if (player.isAtScope) {
                    return;
                }
                enter(player);
            }
            if (!settleLinks(player) || (collectives != null && !collectives.mayLeave(player))) {
                return;
            }
            CallKind kind = contexts.kind(player.context);
            if (kind.isWindowEpoch()) {
                if (player.turn < player.end - player.offset) {
                    player.turn = player.end - player.offset;
                    break;
                }
                if (handovers.hold(player, kind) && !activity.followsDimemas) {
                    player.waitIdeallyFor(player.holder);
                }
            }
            leave(player, kind);
            if (player.meets) {
                // The turns then go on just as at the start of a section.
                player.turn = 0;
                break;
            }
        }
        ready.add(player);
    }

    private void enter(Player player) {
        player.inCall = true;
        for (; player.hasLink && (player.linkFlags & Script.OFFERS) != 0; player.nextLink()) {
            Moments.Waiter waiter = moments.offer(momentOf(player), player.entry());
            for (; waiter != null; waiter = waiter.next()) {
                wake(waiter.player());
            }
        }
        CallKind kind = contexts.kind(player.context);
        if (kind.isWindowEpoch()) {
            handovers.enter(player, kind, now);
        } else if (collectives != null) {
            collectives.enter(player, kind);
        } else if (player.rest == Cause.TRANSFER
                && (kind.isCollective() || (kind.completesRequests() && player.detail != 0))) {
            player.rest = Cause.UNMATCHED_COLLECTIVE;
        }
    }

    private void leave(Player player, CallKind kind) {
        player.inCall = false;
        if (player.meets && player.collective.last().thread() != player.thread) {
            log.noteJump(
                    player.thread,
                    player.collective.last().time(),
                    player.collective.last().thread());
        } else if (player.holder != null) {
            log.noteJump(player.thread, player.heldUntil, player.holder.thread());
        }
        if (player.holder != null
                && kind != CallKind.INIT
                && activity.scope.overlap(player.begin, player.heldUntil) > 0) {
            log.noteWait(player);
            Loss loss = player.heldAs.loss;
            if (loss == Loss.LATE_SENDER || loss == Loss.LATE_RECEIVER) {
                sums.waits.add(
                        loss == Loss.LATE_SENDER ? sums.waits.lateSenders : sums.waits.lateReceivers,
                        player,
                        player.heldUntil,
                        player.holder);
            }
        }
        blame.book(player);
        if (player.rest != Cause.TRANSFER
                && player.rest != Cause.NOT_RUNNING
                && !player.meets
                && !activity.followsDimemas) {
            clocks.advance(player.ideal, player.rest.loss, player.heldUntil, player.end);
        }
        if (collectives != null) {
            collectives.leave(player);
        }
    }

    private int momentOf(ScriptCursor link) {
        return moments.slotOf(link.linkThread, link.linkTime, link.linkFlags);
    }

    void wake(Player player) {
        if (player.need != null) {
            player.need = null;
            ready.add(player);
        }
    }

    boolean hasEnded(int task) {
        Header header = activity.scope.header;
        return IntStream.range(header.firstThreadOf(task), header.firstThreadOf(task + 1))
                .allMatch(thread -> byThread[thread] == null || byThread[thread].finished);
    }

    /** Takes the moments that the player's call needs. Returns false if it must wait for a partner. */
    private boolean settleLinks(Player player) {
        for (; player.hasLink; player.nextLink()) {
            int flags = player.linkFlags;
            boolean isWanted = (flags & (Script.DEPENDS | Script.AWAITS_SENDER | Script.AWAITS_RECEIVER)) != 0
                    && !isBuffered(player, flags);
            boolean isCertain = isWanted && (flags & Script.OPTIONAL) == 0;
            Span ofPartner = byThread[player.linkThread].section;
            if (!ofPartner.contains(player.linkTime)) {
                sums.brokenMessages += isCertain && player.linkTime >= ofPartner.to() ? 1 : 0;
                continue;
            }
            int moment = momentOf(player);
            if (isWanted && moments.entry(moment) != null) {
                await(player, flags, moments.entry(moment));
            } else if (isWanted && !player.forced) {
                moments.await(moment, player);
                player.need = isCertain
                        ? Player.Need.CERTAIN
                        : (flags & Script.DEPENDS) != 0 ? Player.Need.OF_LARGE_SEND : Player.Need.OPTIONAL;
                return false;
            } else if (isWanted) {
                player.forced = false;
                sums.brokenMessages += isCertain ? 1 : 0;
            }
            moments.count(moment, (flags & Script.TAKES) == 0 ? 0 : -1);
        }
        return true;
    }

    /** Whether a sender's call ended before the receiver's moment, so that MPI must have buffered the message. Dimemas lets a large one wait even so. */
    private boolean isBuffered(Player player, int flags) {
        if ((flags & Script.AWAITS_RECEIVER) == 0 || (activity.followsDimemas && (flags & Script.DEPENDS) != 0)) {
            return false;
        }
        return hasEndedBefore(player);
    }

    private boolean hasEndedBefore(Player player) {
        long time = player.linkTime;
        return time - activity.outline.clocksOfReplay.offset(byThread[player.linkThread].task, time)
                >= player.end - player.offset;
    }

    private void await(Player player, int flags, CallEntry partner) {
        boolean isHeld = false;
        boolean ofSender = (flags & Script.AWAITS_SENDER) != 0;
        boolean isDoubtful = (flags & Script.DOUBTFUL) != 0;
        long time = player.linkTime;
        if ((flags & Script.PROGRESS) != 0) {
            // The partner's absence is the cause only if it lasted longer than the wait for the send or the posting.
            long absence = partner.time() - time;
            long before = time - partner.offset() + player.offset - player.begin;
            Cause cause = ofSender ? Cause.ABSENT_SENDER : Cause.ABSENT_RECEIVER;
            isHeld = absence > Math.max(0, before)
                    && partner.commonTime() < player.end - player.offset
                    && player.hold(partner, partner.time(), cause, isDoubtful);
        } else if (ofSender || ((flags & Script.AWAITS_RECEIVER) != 0 && !hasEndedBefore(player))) {
            isHeld = player.hold(partner, time, ofSender ? Cause.LATE_SENDER : Cause.LATE_RECEIVER, isDoubtful);
        }
        if ((flags & Script.DEPENDS) != 0 || (isHeld && !activity.followsDimemas)) {
            player.waitIdeallyFor(partner);
        }
    }

    /**
     * Breaks a deadlock by releasing the thread with the weakest need, and of those the one whose call ended first. Returns false if
     * none is left.
     */
    private boolean release() {
        Player first = null;
        for (Player player : players) {
            first = player.need != null && (first == null || player.isReleasedBefore(first)) ? player : first;
        }
        if (first == null) {
            return false;
        }
        Player.Need weakest = first.need;
        for (Player player : releases++ < CAREFUL_RELEASES ? List.of(first) : players) {
            if (player.need == weakest) {
                player.forced = true;
                wake(player);
            }
        }
        return true;
    }
}
