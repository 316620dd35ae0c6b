package mpj2prv.internal.analysis.activity;

import mpj2prv.internal.runtime.store.PairReader;

/** A cursor over a {@link StretchLog}. */
public final class Stretches implements TimeByCode.Weight {
    private static final long NEVER = Long.MAX_VALUE;

    // The stretch that the cursor has reached. Past the last one, both are the largest long.
    long begin;
    long end;

    private final PairReader pairs;

    Stretches(PairReader pairs) {
        this.pairs = pairs;
        advance();
    }

    private void advance() {
        if (pairs.next()) {
            begin = end + pairs.first;
            end = begin + pairs.second;
        } else {
            begin = NEVER;
            end = NEVER;
        }
    }

    /** Moves to the first stretch that ends after that time. */
    void skipTo(long time) {
        while (end <= time && begin != NEVER) {
            advance();
        }
    }

    /** How much of the time from {@code from} to {@code to} the stretches cover. Calls must go forwards in time. */
    public long overlap(long from, long to) {
        long covered = 0;
        for (; begin < to; advance()) {
            covered += Math.max(0, Math.min(to, end) - Math.max(from, begin));
            if (end > to) {
                break;
            }
        }
        return covered;
    }

    /** How much time within the scope both these stretches and {@code others} cover. */
    public long overlap(Stretches others, Scope scope) {
        long shared = 0;
        for (; others.begin != NEVER; others.advance()) {
            shared += overlap(Math.max(others.begin, scope.from), Math.min(others.end, scope.to));
        }
        return shared;
    }

    @Override
    public long of(Phases phase, long from, long to) {
        return overlap(from, to);
    }

    @Override
    public long nextTime() {
        return begin;
    }
}
