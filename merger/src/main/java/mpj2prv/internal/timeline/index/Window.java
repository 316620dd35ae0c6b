package mpj2prv.internal.timeline.index;

/** A range of time and of threads. All four ends belong to it. */
public record Window(long from, long to, int firstThread, int lastThread) {
    public boolean holds(int thread) {
        return thread >= firstThread && thread <= lastThread;
    }
}
