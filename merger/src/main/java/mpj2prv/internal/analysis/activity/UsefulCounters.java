package mpj2prv.internal.analysis.activity;

import mpj2prv.internal.trace.Labels;
import mpj2prv.internal.trace.Roles;

/**
 * Sums instructions and cycles over useful time. A reading counts what happened since the one before, so it is useful
 * if it lies inside or at the end of a Running state. Only moments with both counters count, which keeps the IPC
 * right when counter sets rotate.
 */
final class UsefulCounters {
    /** One thread's last two Running states, since the next may be listed before the reading, and its last reading. */
    static final class Latest {
        private long begin;
        private long end;
        private long earlierBegin;
        private long earlierEnd;
        private long readAt = -1;
        private long instructions;
        private long cycles;

        void noteRunning(long from, long to) {
            if (from < to) {
                earlierBegin = begin;
                earlierEnd = end;
                begin = from;
                end = to;
            }
        }

        private boolean ranUntil(long time) {
            return (begin < time && time <= end) || (earlierBegin < time && time <= earlierEnd);
        }
    }

    private final Scope scope;
    private final int instructionType;
    private final int cycleType;
    private final Figures figures;

    UsefulCounters(Scope scope, Labels labels, Figures figures) {
        this.scope = scope;
        this.figures = figures;
        instructionType = Roles.KnownCounter.INSTRUCTIONS.typeIn(labels);
        cycleType = Roles.KnownCounter.CYCLES.typeIn(labels);
    }

    void event(Latest latest, long time, int type, long value) {
        // The reading is about the time just before it.
        if ((type != instructionType && type != cycleType) || !scope.hasTime(time - 1)) {
            return;
        }
        if (latest.readAt != time) {
            latest.readAt = time;
            latest.instructions = -1;
            latest.cycles = -1;
        } else if (latest.instructions >= 0 && latest.cycles >= 0) {
            return; // A second reading at one time follows an interval of no length.
        }
        if (type == instructionType) {
            latest.instructions = value;
        } else {
            latest.cycles = value;
        }
        if (latest.instructions >= 0 && latest.cycles >= 0 && latest.ranUntil(time)) {
            figures.instructions.add(latest.instructions);
            figures.cycles.add(latest.cycles);
        }
    }
}
