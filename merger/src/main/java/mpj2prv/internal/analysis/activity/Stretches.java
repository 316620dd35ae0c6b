package mpj2prv.internal.analysis.activity;

import mpj2prv.internal.runtime.store.Tuples;

/** Stretches of time that do not overlap, each a begin and a length, read once in rising order. */
public final class Stretches implements TimeByCode.Weight {
    private final Tuples tuples;
    private long[] current;

    public Stretches(Tuples tuples) {
        this.tuples = tuples;
        current = tuples.next();
    }

    /** How much of the time from {@code begin} to {@code end} the stretches cover. Calls must go forwards in time. */
    public long overlap(long begin, long end) {
        long covered = 0;
        while (current != null && current[0] < end) {
            long until = current[0] + current[1];
            covered += Math.max(0, Math.min(end, until) - Math.max(begin, current[0]));
            if (until > end) {
                break;
            }
            current = tuples.next();
        }
        return covered;
    }

    /** How much time within the scope both these stretches and {@code others} cover. */
    public long overlap(Stretches others, Scope scope) {
        long shared = 0;
        for (long[] other = others.current; other != null; other = others.tuples.next()) {
            shared += overlap(Math.max(other[0], scope.from), Math.min(other[0] + other[1], scope.to));
        }
        return shared;
    }

    @Override
    public long of(Phases phase, long from, long to) {
        return overlap(from, to);
    }

    @Override
    public long nextTime() {
        return current == null ? Long.MAX_VALUE : current[0];
    }
}
