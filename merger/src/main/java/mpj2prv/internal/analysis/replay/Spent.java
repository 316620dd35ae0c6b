package mpj2prv.internal.analysis.replay;

/**
 * How a thread has spent its time in the focus up to some moment. All but these four kinds is work. Only differences have a meaning.
 *
 * @param inCalls the time in the script's calls, apart from waiting
 */
record Spent(long all, long io, long flush, long inCalls, long waited) {

    long work() {
        return all - io - flush - inCalls - waited;
    }
}
