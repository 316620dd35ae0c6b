package mpj2prv.internal.merge.match;

import mpj2prv.internal.runtime.store.Tuples;

/** The receives of one group of senders, arranged so that each send finds its own. */
interface Pairing {
    /** Takes pairs. The arrays are reused. */
    interface Pairs {
        void pair(long[] send, long[] receives, int receiveAt);
    }

    /** Pairs one task's sends, in their order. Tasks must come in their order. */
    void pair(Tuples sends, Pairs pairs);

    void release();
}
