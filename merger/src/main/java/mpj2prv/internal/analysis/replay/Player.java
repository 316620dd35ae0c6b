package mpj2prv.internal.analysis.replay;

import mpj2prv.internal.analysis.account.Cause;
import mpj2prv.internal.analysis.activity.Activity;
import mpj2prv.internal.analysis.activity.Scope;
import mpj2prv.internal.runtime.store.PairReader;
import mpj2prv.internal.trace.clocks.Clocks;

/** One thread of the replay, and the call of its script that it has reached. */
final class Player extends ScriptCursor implements Comparable<Player> {

    /** How freely the replay may let a thread go on that is stuck. */
    enum Need {
        OPTIONAL,
        OF_LARGE_SEND,
        CERTAIN
    }

    final int thread;
    final int task;

    /** How far the thread's clock is ahead of the common one during the call. */
    long offset;

    /** The collective that the call looks at before it ends, or null. */
    Collective collective;

    /** Whether the call is a meeting. */
    boolean meets;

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
    long inCalls;
    long slowestCall;

    private final Scope focus;
    private final Clocks clocks;

    /** Null until a partner needs it. */
    private CallEntry entry;

    Player(int thread, PairReader script, Activity activity, IdealTime start) {
        super(script, start);
        this.thread = thread;
        task = activity.scope.header.taskOf(thread);
        focus = activity.workforce().focus;
        clocks = activity.outline.clocksOfReplay;
        startAfresh(0, 0);
    }

    /** All threads start afresh at a meeting, so that it makes no difference whether the replay is cut there. */
    void leaveMeeting() {
        startAfresh(meetings() + 1, past.waited());
    }

    private void startAfresh(long meetings, long waited) {
        past = new Past(new Past.Start(meetings, spentUntil(end, waited), new Delays()), null, null, null);
        slowestCall = 0;
    }

    /** How many the thread has left. */
    long meetings() {
        return past.start().meetings();
    }

    /** Returns false at the script's end. */
    boolean nextCall() {
        if (!hasCall()) {
            finished = true;
            return false;
        }
        readCall();
        offset = clocks.offset(task, begin);
        turn = begin - offset;
        heldUntil = begin;
        holder = null;
        entry = null;
        meets = false;
        return true;
    }

    Spent spentUntil(long time) {
        return spentUntil(time, past.waited());
    }

    private Spent spentUntil(long time, long waited) {
        return between.spent(focus.overlap(0, time), inCalls, waited);
    }

    /** Only before the call has waited for anything. */
    CallEntry entry() {
        if (entry == null) {

            entry = new CallEntry(
                    thread, begin, end, offset, context, ideal.common, ideal.ahead, inCalls, between, past);
        }
        return entry;
    }

    void waitIdeallyFor(CallEntry partner) {
        ideal.catchUp(partner.idealCommon(), partner.idealAhead());
    }

    /** Notes that the call may have waited until a partner's moment, and returns whether that is the latest such. A doubtful moment
     * counts only if the call ends soon after it, and if it adds more to the wait than the moments so far explain. */
    boolean hold(CallEntry partner, long partnerTime, Cause cause, boolean isDoubtful) {
        long time = partnerTime - partner.offset() + offset;
        long until = Math.min(end, time);
        boolean wins = until > heldUntil
                || (until == heldUntil && holder != null && cause == heldAs && partner.thread() < holder.thread());
        if (!wins
                || partner.past().start().meetings() < meetings()
                || (isDoubtful
                        && (time > end || end - time >= time - begin || time - heldUntil <= heldUntil - begin))) {
            return false;
        }
        heldUntil = until;
        heldAs = cause;
        holder = partner;
        return true;
    }

    /** For two threads that are blocked. */
    boolean isReleasedBefore(Player other) {
        return need != other.need ? need.compareTo(other.need) < 0 : end < other.end;
    }

    @Override
    public int compareTo(Player other) {
        return turn != other.turn ? Long.compare(turn, other.turn) : Integer.compare(thread, other.thread);
    }
}
