package mpj2prv.internal.analysis.replay;

import java.util.ArrayDeque;
import java.util.Deque;
import mpj2prv.internal.runtime.store.TupleReader;
import mpj2prv.internal.runtime.store.Tuples;

/** One thread of the replay, and the call of its script that it has reached. */
final class Player implements Comparable<Player> {
    final int thread;
    final boolean usesMpi;

    long begin;
    long end;
    int context;
    long detail;
    long ideal;
    long idealRepeating;
    Blame.Wait lastWait;

    /** The link to be settled next, or null. */
    long[] link;

    /** The collective that must be complete before the call may end, or null. */
    CollectiveMatcher.Collective collective;

    final Deque<CollectiveMatcher.Collective> immediateCollectives = new ArrayDeque<>(0);
    boolean inCall;
    boolean blocked;
    boolean finished;

    /** Set while the thread waits at its first call within the scope for all others to reach theirs. */
    boolean isAtScope;

    /** Set to break a deadlock: the thread goes on without what it waits for. */
    boolean forced;

    // The latest send or posting that the call has waited for: its time, its thread, the kind of wait, and the
    // partner's entry.
    long heldUntil;
    int heldBy;
    int heldAs;
    Entry holder;

    private final Script script;
    private final Tuples calls;
    private final Tuples links;
    private final int[] contexts;
    private long linksLeft;
    private long outside;
    private long outsideRepeating;
    private int work;

    /** {@code contexts} gives each of the script's contexts its number on rank 0. */
    Player(int thread, Script script, int[] contexts, boolean usesMpi) {
        this.thread = thread;
        this.script = script;
        this.contexts = contexts;
        this.usesMpi = usesMpi;
        calls = new TupleReader(script.calls(), Script.CALL_WIDTH);
        links = new TupleReader(script.links(), Script.LINK_WIDTH);
    }

    /** Returns false at the script's end. Time outside MPI keeps its length. */
    boolean nextCall() {
        long[] call = calls.next();
        if (call == null) {
            finished = true;
            script.calls().release();
            script.links().release();
            return false;
        }
        begin = call[Script.BEGIN];
        end = begin + call[Script.LENGTH];
        context = contexts[(int) call[Script.CONTEXT]];
        work = contexts[(int) call[Script.WORK]];
        detail = call[Script.DETAIL];
        ideal += call[Script.OUTSIDE] - outside;
        idealRepeating += call[Script.OUTSIDE_REPEATING] - outsideRepeating;
        outside = call[Script.OUTSIDE];
        outsideRepeating = call[Script.OUTSIDE_REPEATING];
        linksLeft = call[Script.LINKS];
        heldUntil = begin;
        heldAs = 0;
        nextLink();
        return true;
    }

    void nextLink() {
        link = linksLeft-- > 0 ? links.next() : null;
    }

    Entry entry() {
        return new Entry(thread, begin, ideal, idealRepeating, context, work, lastWait);
    }

    void waitIdeallyUntil(long time, long timeRepeating) {
        ideal = Math.max(ideal, time);
        idealRepeating = Math.max(idealRepeating, timeRepeating);
    }

    @Override
    public int compareTo(Player other) {
        return begin != other.begin ? Long.compare(begin, other.begin) : Integer.compare(thread, other.thread);
    }
}
