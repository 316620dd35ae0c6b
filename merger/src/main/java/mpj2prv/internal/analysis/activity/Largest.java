package mpj2prv.internal.analysis.activity;

import java.io.Serializable;

/** The largest of some calls, waits, bursts or messages, and where it lies. The order of offering does not change the choice. */
public final class Largest implements Serializable {
    /** -1 while none has been offered. */
    public long size = -1;

    public int thread;
    public long from;
    public long to;

    /** Returns whether it is the largest so far. Of equal ones, the earliest stays, and then that of the lowest thread. */
    public boolean offer(long itsSize, int itsThread, long itsFrom, long itsTo) {
        return itsSize >= size && offerLarge(itsSize, itsThread, itsFrom, itsTo);
    }

    private boolean offerLarge(long itsSize, int itsThread, long itsFrom, long itsTo) {
        boolean isEarlier = itsFrom != from ? itsFrom < from : itsThread != thread ? itsThread < thread : itsTo < to;
        if (itsSize == size && !isEarlier) {
            return false;
        }
        size = itsSize;
        thread = itsThread;
        from = itsFrom;
        to = itsTo;
        return true;
    }

    public void offer(Largest other) {
        offer(other.size, other.thread, other.from, other.to);
    }

    public TimelineLink.Call asCall() {
        return new TimelineLink.Call(thread, from, to);
    }

    public TimelineLink.Work asWork() {
        return new TimelineLink.Work(thread, from, to);
    }

    public TimelineLink.Pause asPause() {
        return new TimelineLink.Pause(thread, from, to);
    }
}
