package mpj2prv.internal.analysis.replay;

/**
 * A thread's entry into a call, as a partner that depends on it sees it.
 *
 * @param ideal when it enters on an ideal network, counted within the scope
 * @param idealRepeating the same within the repeating part
 * @param work the context in which it last worked long
 * @param lastWait null if it has not waited yet
 */
record Entry(int thread, long time, long ideal, long idealRepeating, int context, int work, Blame.Wait lastWait) {}
