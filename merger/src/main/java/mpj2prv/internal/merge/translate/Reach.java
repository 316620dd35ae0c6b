package mpj2prv.internal.merge.translate;

/** What a rule reads or changes. It decides which threads can be translated side by side, and what a cut can skip. */
public enum Reach {
    /** The states and events of its own thread. */
    THREAD(false, true),
    /** Those, and the ids of addresses, which a cut shares with the whole trace. */
    THREAD_AND_IDS(false, false),
    /** Its own thread, and the task's MPI messages. */
    MESSAGES(true, true),
    /** Its own thread, and what the task keeps for rules of this reach or the one before. */
    TASK(true, false),
    /** Other threads, or what their rules read. This is the safe choice. */
    ALL_THREADS(true, false);

    final boolean shared;
    final boolean needlessAfterCut;

    Reach(boolean shared, boolean needlessAfterCut) {
        this.shared = shared;
        this.needlessAfterCut = needlessAfterCut;
    }
}
