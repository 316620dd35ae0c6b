package mpj2prv.internal.analysis.activity;

import mpj2prv.internal.runtime.store.Chain;
import mpj2prv.internal.runtime.store.PairReader;
import mpj2prv.internal.runtime.store.PairWriter;

/**
 * A thread's {@link Steps}, packed in the store. An entry is one pair: the time since the entry before has ended above the
 * context, and the length plus 1. A change of the context outside calls has 0 for the length. An entry that has a detail, or
 * does not fit, has {@link #FOLLOWS} for its context, and then the pairs (time since, context) and (detail, 0).
 */
final class StepLog {
    static final int CONTEXT_BITS = 12;
    static final int FOLLOWS = (1 << CONTEXT_BITS) - 1;

    private final PairWriter pairs;
    private long latestEnd;

    StepLog(PairWriter pairs) {
        this.pairs = pairs;
    }

    void addCall(long begin, long end, int context, long detail) {
        add(begin - latestEnd, end - begin + 1, context, detail);
        latestEnd = end;
    }

    void addChange(long time, int context) {
        add(time - latestEnd, 0, context, 0);
        latestEnd = time;
    }

    private void add(long gap, long length, int context, long detail) {
        if (detail == 0 && context < FOLLOWS && gap >>> (Long.SIZE - CONTEXT_BITS) == 0) {
            pairs.add(gap << CONTEXT_BITS | context, length);
        } else {
            addInFull(gap, length, context, detail);
        }
    }

    private void addInFull(long gap, long length, int context, long detail) {
        pairs.add(FOLLOWS, length);
        pairs.add(gap, context);
        pairs.add(detail, 0);
    }

    Steps read(long lastTime) {
        return new Steps(new PairReader(blocks()), lastTime);
    }

    Chain blocks() {
        return pairs.blocks();
    }
}
