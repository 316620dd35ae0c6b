package mpj2prv.internal.trace;

/** The latest time that a thread ran without a break. Some tracers give it two Running states at once, but it cannot run twice. */
public final class RunningStretch {
    private long begin;
    private long end;

    /** A Running state that begins at such a time counts only from {@link #end()}. */
    public boolean holds(long time) {
        return time >= begin && time < end;
    }

    public long end() {
        return end;
    }

    public void add(long from, long to) {
        begin = from == end ? begin : from;
        end = to;
    }
}
