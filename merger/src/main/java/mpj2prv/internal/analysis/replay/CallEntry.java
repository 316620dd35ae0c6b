package mpj2prv.internal.analysis.replay;

/**
 * A thread's entry into a call, as a partner that depends on it sees it.
 *
 * @param offset how far the thread's clock is ahead of the common one
 *
 * @param sites as in the script
 * @param meetings how many meetings the thread has left
 */
record CallEntry(
        int thread,
        long time,
        long end,
        long offset,
        int context,
        IdealTime ideal,
        Spent spent,
        long sites,
        Past past,
        Delays delays,
        long meetings) {
    long commonTime() {
        return time - offset;
    }

    int workSite() {
        return (int) sites;
    }

    int ioSite() {
        return (int) (sites >>> Integer.SIZE);
    }
}
