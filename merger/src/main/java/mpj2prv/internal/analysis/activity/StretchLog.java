package mpj2prv.internal.analysis.activity;

import mpj2prv.internal.runtime.store.Chain;
import mpj2prv.internal.runtime.store.PairReader;
import mpj2prv.internal.runtime.store.PairWriter;

/** Stretches of time that do not overlap and come in rising order, packed in the store as gaps and lengths. */
public final class StretchLog {
    private final PairWriter pairs;
    private long latestEnd;

    public StretchLog(PairWriter pairs) {
        this.pairs = pairs;
    }

    public void add(long begin, long end) {
        pairs.add(begin - latestEnd, end - begin);
        latestEnd = end;
    }

    public Stretches read() {
        return new Stretches(new PairReader(blocks()));
    }

    public Chain blocks() {
        return pairs.blocks();
    }
}
