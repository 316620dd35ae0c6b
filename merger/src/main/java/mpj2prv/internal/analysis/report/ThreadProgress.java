package mpj2prv.internal.analysis.report;

import mpj2prv.internal.runtime.base.Sum;

/** What a fold knows of one thread: its times so far, and what it is in the middle of. */
final class ThreadProgress {
    final int thread;
    final Sum useful = new Sum();
    /** In any state but Idle and Not created. */
    final Sum active = new Sum();

    final Sum inMpi = new Sum();
    final UsefulCounters.Latest counters = new UsefulCounters.Latest();

    // By type of MPI call. Calls of different types may nest, and their time must count once.
    final long[] openCall;
    final long[] openedAt;
    int depth;
    long enteredAt;

    ThreadProgress(int thread, int callTypes) {
        this.thread = thread;
        openCall = new long[callTypes];
        openedAt = new long[callTypes];
    }
}
