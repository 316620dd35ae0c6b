package mpj2prv.internal.analysis.replay;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Objects;
import mpj2prv.internal.analysis.account.Cause;
import mpj2prv.internal.analysis.activity.Activity;
import mpj2prv.internal.analysis.activity.Scope;
import mpj2prv.internal.runtime.store.TupleReader;
import mpj2prv.internal.runtime.store.Tuples;
import mpj2prv.internal.trace.Span;
import mpj2prv.internal.trace.clocks.Clocks;

/** One thread of the replay, and the call of its script that it has reached. */
final class Player implements Comparable<Player> {
    private static final Cause[] CAUSES = Cause.values();

    /** How freely the replay may let a thread go on that is stuck. */
    enum Need {
        OPTIONAL,
        OF_LARGE_SEND,
        CERTAIN
    }

    final int thread;
    final int task;

    /** The time of the section, on the thread's clock. */
    final Span section;

    // The call.
    long begin;
    long end;
    long offset;
    int context;
    long detail;
    Cause rest;
    int losingThreads;

    /** The link to be settled next, or null. */
    long[] link;

    /** The collective that the call looks at before it ends, or null. */
    Collective collective;

    /** Whether the call is a meeting. */
    boolean meets;

    final Deque<Collective> immediateCollectives = new ArrayDeque<>(0);
    boolean inCall;
    boolean finished;

    /** On the common clock. The threads take turns in this order. */
    long turn;

    /** Null unless the thread is blocked. */
    Need need;

    /** Set to break a deadlock: the thread goes on without what it waits for. */
    boolean forced;

    /** Set while the thread waits at its first call within the scope for all others to reach theirs. */
    boolean isAtScope;

    // The latest moment that the call has waited for: its time on this thread's clock, why, and the partner's entry.
    long heldUntil;
    Cause heldAs;
    CallEntry holder;

    Past past;
    long meetings;
    long inCalls;
    long waited;
    long slowestCall;

    private final Scope focus;
    private final Clocks clocks;
    private final Tuples calls;
    private final Tuples links;
    private final long[] betweenCalls;
    private long[] ideal;
    private long[] call;
    private long linksLeft;
    private Delays delays;

    /** Null until a partner needs it. From then on it shares {@link #ideal}, which must be copied before it changes. */
    private CallEntry entry;

    private boolean sharesIdeal;

    Player(int thread, Script script, Activity activity, int idealClocks) {
        this.thread = thread;
        task = activity.scope.header.taskOf(thread);
        focus = activity.workforce().focus;
        clocks = activity.outline.clocksOfReplay;
        calls = new TupleReader(script.calls(), Script.CLOCKS + idealClocks);
        links = new TupleReader(script.links(), Script.LINK_WIDTH);
        call = Objects.requireNonNullElse(calls.next(), new long[Script.CLOCKS + idealClocks]);
        section = new Span(call[Script.BEGIN], call[Script.BEGIN] + call[Script.LENGTH]);
        betweenCalls = Arrays.copyOfRange(call, Script.CLOCKS, call.length);
        ideal = new long[idealClocks];
        end = section.from();
        forgetPast();
    }

    /** All threads start afresh at a meeting, so that it makes no difference whether the replay is cut there. */
    void forgetPast() {
        past = new Past(spentUntil(end), null, null, null);
        slowestCall = 0;
        delays = new Delays();
    }

    /** Returns false at the script's end. */
    boolean nextCall() {
        long[] next = calls.next();
        if (next == null) {
            finished = true;
            return false;
        }
        call = next;
        begin = call[Script.BEGIN];
        end = begin + call[Script.LENGTH];
        offset = clocks.offset(task, begin);
        turn = begin - offset;
        context = (int) call[Script.CONTEXT];
        detail = call[Script.DETAIL];
        rest = CAUSES[(int) call[Script.REST] & 0xFF];
        losingThreads = (int) (call[Script.REST] >>> Byte.SIZE);
        long[] own = ideal();
        for (int clock = 0; clock < own.length; clock++) {
            own[clock] += call[Script.CLOCKS + clock] - betweenCalls[clock];
            betweenCalls[clock] = call[Script.CLOCKS + clock];
        }
        linksLeft = call[Script.LINKS];
        heldUntil = begin;
        holder = null;
        entry = null;
        meets = false;
        nextLink();
        return true;
    }

    void nextLink() {
        link = linksLeft-- > 0 ? links.next() : null;
    }

    Spent spentUntil(long time) {
        return new Spent(focus.overlap(0, time), call[Script.IO], call[Script.FLUSH], inCalls, waited);
    }

    /** Only before the call has waited for anything. */
    CallEntry entry() {
        if (entry == null) {

            entry = new CallEntry(
                    thread,
                    begin,
                    end,
                    offset,
                    context,
                    ideal,
                    spentUntil(begin),
                    call[Script.SITES],
                    past,
                    delays,
                    meetings);
            sharesIdeal = true;
        }
        return entry;
    }

    /** The thread's {@link IdealClocks}, to be changed. */
    long[] ideal() {
        ideal = sharesIdeal ? ideal.clone() : ideal;
        sharesIdeal = false;
        return ideal;
    }

    void waitIdeallyUntil(long[] other) {
        long[] own = ideal();
        for (int clock = 0; clock < own.length; clock++) {
            own[clock] = Math.max(own[clock], other[clock]);
        }
    }

    /** Notes that the call may have waited until a partner's moment, and returns whether that is the latest such. A doubtful moment
     * counts only if the call ends soon after it, and if it adds more to the wait than the moments so far explain. */
    boolean hold(CallEntry partner, long partnerTime, Cause cause, boolean isDoubtful) {
        long time = partnerTime - partner.offset() + offset;
        long until = Math.min(end, time);
        boolean wins = until > heldUntil
                || (until == heldUntil && holder != null && cause == heldAs && partner.thread() < holder.thread());
        if (!wins
                || partner.meetings() < meetings
                || (isDoubtful
                        && (time > end || end - time >= time - begin || time - heldUntil <= heldUntil - begin))) {
            return false;
        }
        heldUntil = until;
        heldAs = cause;
        holder = partner;
        return true;
    }

    @Override
    public int compareTo(Player other) {
        return turn != other.turn ? Long.compare(turn, other.turn) : Integer.compare(thread, other.thread);
    }
}
