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
import mpj2prv.internal.analysis.activity.ThreadTimes;
import mpj2prv.internal.trace.CallKind;

/**
 * Plays the scripts against each other, on rank 0. Each thread goes on until it needs a moment that its partner has not
 * reached. Threads take turns in the order of the recorded time, so only the messages in flight are held in memory.
 */
public final class Replay {
    private static final int CALLS_PER_TURN = 32;

    /** Each search for the thread to let go looks at all. A trace that needs more has no figures to lose. */
    private static final int CAREFUL_RELEASES = 256;

    /** A send or posting that has been offered, or asked for. */
    private static final class Moment {
        Entry entry;
        int untaken;
        List<Player> waiting;
    }

    public final Blame blame;
    public final CriticalPath path;

    private final Contexts contexts;
    private final Meetings meetings;
    private final Witness witness;
    private final List<Player> players = new ArrayList<>();
    private final PriorityQueue<Player> ready = new PriorityQueue<>();
    private final Long2ObjectOpenHashMap<Moment> moments = new Long2ObjectOpenHashMap<>();
    private long brokenMessages;
    private int releases;

    /** {@code largestLag} is by how much a message arrives before it is sent, at most. */
    public Replay(Activity activity, Contexts contexts, long largestLag, Witness witness) {
        this.contexts = contexts;
        this.witness = witness;
        path = new CriticalPath(activity);
        blame = new Blame(activity.scope, contexts, path, witness);
        meetings = new Meetings(activity.scope, contexts, blame, largestLag, this::wake);
    }

    /** {@code numbers} gives each context of the thread's fold its number on rank 0. */
    public void add(Scripts scripts, int thread, int[] numbers, ThreadTimes times) {
        players.add(new Player(thread, scripts.of(thread), numbers, times.calls > 0));
    }

    public void run() {
        players.sort(Comparator.comparingInt(player -> player.thread));
        players.forEach(meetings::expect);
        ready.addAll(players);
        do {
            for (Player player; (player = ready.poll()) != null; ) {
                play(player);
            }
        } while (release());
        meetings.finish();
        path.trace(players, witness);
    }

    private void play(Player player) {
        for (int left = CALLS_PER_TURN; left > 0; left--) {
            if (!player.inCall) {
                if (!player.nextCall()) {
                    return;
                }
                enter(player);
            }
            if (!settleLinks(player) || !meetings.mayLeave(player)) {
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
        meetings.enter(player, contexts.kind(player.context));
    }

    private void wake(Player player) {
        if (player.blocked) {
            player.blocked = false;
            ready.add(player);
        }
    }

    /** Returns whether all are settled. */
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

    /** Whether it is blocked on a posting. MPI may have buffered a message that the ideal network would not. */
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

    /** Where all are blocked, lets go the one whose call really ended first. Returns false if none is left. */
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

    /** Whether the trace's messages and collectives fit together. If not, only the waits for messages can be trusted. */
    public boolean isConsistent() {
        return brokenMessages == 0 && meetings.lineUp();
    }

    /** Collectives on communicators that the trace does not define. They wait for nobody here. */
    public long unknownCollectives() {
        return meetings.unknown;
    }

    /** By how much a member left a barrier or the like before the last had entered, at most. */
    public long largestLag() {
        return meetings.largestLag;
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
