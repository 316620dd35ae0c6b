package mpj2prv.internal.analysis.replay;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.function.ToLongFunction;
import mpj2prv.internal.analysis.activity.Activity;
import mpj2prv.internal.analysis.activity.Contexts;
import mpj2prv.internal.analysis.activity.Recorder;
import mpj2prv.internal.analysis.activity.ThreadTimes;
import mpj2prv.internal.trace.CallKind;

/**
 * Replays all threads' MPI calls on rank 0, to find the waits and the run's length on an ideal network. A thread goes
 * on until it needs a send or a posted receive that its partner has not reached. Threads take turns in the order of the
 * recorded time, so only the messages in flight are held in memory.
 *
 * <p>On the ideal network, time outside MPI keeps its length and a call takes none. If task 1 works for 30 and then
 * sends, and task 2 works for 10 and then receives, both calls end at 30, however long the message really took.
 */
public final class Replay {
    private static final int CALLS_PER_TURN = 32;

    /**
     * Breaking a deadlock scans every thread. After this many the figures are unusable anyway, so all blocked threads
     * are released at once.
     */
    private static final int CAREFUL_RELEASES = 256;

    /** A send or posting that has been offered, or asked for. */
    private static final class Moment {
        Entry entry;
        int untaken;
        List<Player> waiting;
    }

    /**
     * How far the replay can be trusted.
     *
     * @param isConsistent whether the messages and collectives fit together; if not, only the waits for messages hold
     * @param unknownCollectives the calls on communicators that the trace does not define, which wait for nobody here
     * @param largestLag by how much a member left a barrier or the like before the last had entered, at most
     */
    public record Verdict(boolean isConsistent, long unknownCollectives, long largestLag) {}

    public final Blame blame;
    public final CriticalPath path;
    public final ReplayOutline outline;

    private final Activity activity;
    private final Contexts contexts;
    private final CollectiveMatcher collectives;
    private final ReplayListener listener;
    private final List<Player> players = new ArrayList<>();
    private final PriorityQueue<Player> ready = new PriorityQueue<>();
    private final Long2ObjectOpenHashMap<Moment> moments = new Long2ObjectOpenHashMap<>();
    private long brokenMessages;
    private int releases;
    private boolean isBeforeScope;

    /** {@code largestLag} is by how much a message arrives before it is sent, at most. */
    public Replay(Activity activity, Contexts contexts, long largestLag, ReplayListener listener) {
        this.activity = activity;
        this.contexts = contexts;
        outline = new ReplayOutline(activity);
        this.listener = listener;
        path = new CriticalPath(activity);
        blame = new Blame(activity.scope, contexts, path, listener);
        collectives = new CollectiveMatcher(activity.scope, contexts, blame, outline, largestLag, this::wake);
    }

    /** {@code numbers} gives each context of the thread's fold its number on rank 0. */
    public void add(Scripts scripts, int thread, int[] numbers, ThreadTimes times) {
        players.add(new Player(thread, scripts.of(thread), numbers, times.calls > 0));
    }

    /** {@code whole} is present if the scripts hold only a window of the run. */
    public void run(Optional<ReplayOutline> whole) {
        players.sort(Comparator.comparingInt(player -> player.thread));
        players.forEach(collectives::expect);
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
        collectives.finish();
        outline.findCleanTimes(Recorder.tableBytes(activity.context));
        outline.verdict = whole.map(known -> known.verdict)
                .orElseGet(() -> new Verdict(
                        brokenMessages == 0 && collectives.lineUp(), collectives.unknown, collectives.largestLag));
        players.stream()
                .filter(player -> player.usesMpi)
                .reduce((a, b) -> b.end > a.end ? b : a)
                .ifPresent(last -> outline.endOfPath = new ReplayOutline.Place(last.thread, last.end));
        path.trace(whole.map(known -> known.pathAfter(activity.scope)).orElse(outline.endOfPath), listener, outline);
    }

    private void playReady() {
        for (Player player; (player = ready.poll()) != null; ) {
            play(player);
        }
    }

    private void play(Player player) {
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
            if (!settleLinks(player) || !collectives.mayLeave(player)) {
                player.blocked = true;
                return;
            }
            player.inCall = false;
            if (player.heldAs != 0) {
                blame.addMessage(player);
            }
        }
        ready.add(player);
    }

    private static long keyOf(long[] link) {
        return HashCommon.mix(link[Script.THREAD]) + link[Script.TIME];
    }

    private Moment momentOf(long key) {
        Moment moment = moments.get(key);
        if (moment == null) {
            moment = new Moment();
            moments.put(key, moment);
        }
        return moment;
    }

    private void count(long key, Moment moment, int change) {
        moment.untaken += change;
        if (moment.untaken == 0 && moment.waiting == null) {
            moments.remove(key);
        }
    }

    private void enter(Player player) {
        player.inCall = true;
        Entry entry = null;
        for (; player.link != null && player.link[Script.FLAGS] == Script.OFFERS; player.nextLink()) {
            long key = keyOf(player.link);
            Moment moment = momentOf(key);
            entry = entry == null ? player.entry() : entry;
            moment.entry = entry;
            if (moment.waiting != null) {
                moment.waiting.forEach(this::wake);
                moment.waiting = null;
            }
            count(key, moment, 1);
        }
        collectives.enter(player, contexts.kind(player.context));
    }

    private void wake(Player player) {
        if (player.blocked) {
            player.blocked = false;
            ready.add(player);
        }
    }

    /** Offers or takes the sends and postings of the player's call. Returns false if it must wait for a partner. */
    private boolean settleLinks(Player player) {
        for (; player.link != null; player.nextLink()) {
            long key = keyOf(player.link);
            int flags = (int) player.link[Script.FLAGS];
            Moment moment = momentOf(key);
            if (moment.entry == null && flags != Script.TAKES) {
                if (!player.forced) {
                    moment.waiting = moment.waiting == null ? new ArrayList<>(1) : moment.waiting;
                    moment.waiting.add(player);
                    return false;
                }
                player.forced = false;
                brokenMessages += isOfSender(player) ? 0 : 1;
            } else if ((flags & Script.DEPENDS) != 0) {
                player.waitIdeallyUntil(moment.entry.ideal(), moment.entry.idealRepeating());
            }
            hold(player, flags & (Script.AWAITS_SENDER | Script.AWAITS_RECEIVER), moment.entry);
            count(key, moment, (flags & Script.TAKES) == 0 ? 0 : -1);
        }
        return true;
    }

    /**
     * Whether the player is a sender that waits for the receive to be posted. MPI may have buffered a message that the
     * ideal network would not.
     */
    private boolean isOfSender(Player player) {
        CallKind kind = contexts.kind(player.context);
        return player.link != null
                && (player.link[Script.FLAGS] & Script.AWAITS_SENDER) == 0
                && (kind == CallKind.BLOCKING_SEND || kind == CallKind.SEND_RECEIVE || kind == CallKind.START);
    }

    private static void hold(Player player, int as, Entry partner) {
        long until = Math.min(player.end, player.link[Script.TIME]);
        int thread = (int) player.link[Script.THREAD];
        boolean tie = until == player.heldUntil && player.heldAs != 0 && thread < player.heldBy;
        if (as != 0 && (until > player.heldUntil || tie)) {
            player.heldUntil = until;
            player.heldBy = thread;
            player.heldAs = as;
            player.holder = partner;
        }
    }

    /** Breaks a deadlock by releasing the thread whose call ended first in the trace. Returns false if none is left. */
    private boolean release() {
        List<Player> blocked = players.stream().filter(player -> player.blocked).toList();
        Optional<Player> first = blocked.stream()
                .min(Comparator.comparing((Player player) -> !isOfSender(player))
                        .thenComparingLong(player -> player.end));
        if (first.isEmpty()) {
            return false;
        }
        boolean careful = releases++ < CAREFUL_RELEASES;
        for (Player player : careful ? List.of(first.get()) : blocked) {
            if (player.blocked && (careful || isOfSender(player) || !isOfSender(first.get()))) {
                player.forced = true;
                wake(player);
            }
        }
        return true;
    }

    public Verdict verdict() {
        return outline.verdict;
    }

    /** How long the scope would take on an ideal network. */
    public long idealTime() {
        return latest(player -> player.ideal);
    }

    public long idealTimeRepeating() {
        return latest(player -> player.idealRepeating);
    }

    private long latest(ToLongFunction<Player> clock) {
        return players.stream()
                .filter(player -> player.usesMpi)
                .mapToLong(clock)
                .max()
                .orElse(0);
    }
}
