package mpj2prv.internal.analysis.replay;

/**
 * What a thread has done between the calls of its script. It seldom changes from one call to the next.
 *
 * @param io all time so far in I/O within the focus, and {@code flush} that in flushes
 * @param sites as in the script
 */
record BetweenCalls(long io, long flush, long sites) {

    /** Completes these sums with the thread's others. */
    Spent spent(long all, long inCalls, long waited) {
        return new Spent(all, io, flush, inCalls, waited);
    }

    /** The site of the longest recent work, if it is in a function. */
    int workSite() {
        return (int) sites;
    }

    /** The site of the latest long I/O. */
    int ioSite() {
        return (int) (sites >>> Integer.SIZE);
    }
}
