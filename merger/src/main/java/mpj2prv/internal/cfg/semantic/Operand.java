package mpj2prv.internal.cfg.semantic;

import java.util.function.Supplier;

/** A parent of a derived window, with its factor and its shift: each interval has the value of the one so many later, or 0 beyond the ends. */
public final class Operand extends Timeline {
    private final Timeline intervals;
    private final Timeline values;
    private final double factor;
    private final long traceEnd;

    /** How many intervals the values are still short of their first. */
    private long lag;

    private boolean hasEnded;

    private Operand(Supplier<Timeline> parent, double factor, int shift, long traceEnd) {
        this.factor = factor;
        this.traceEnd = traceEnd;
        intervals = parent.get();
        values = shift == 0 ? intervals : parent.get();
        lag = Math.max(0, -(long) shift);
        for (int ahead = 0; ahead < shift && !hasEnded; ahead++) {
            advanceValues();
        }
        settle();
    }

    public static Timeline of(Supplier<Timeline> parent, double factor, int shift, long traceEnd) {
        return factor == 1 && shift == 0 ? parent.get() : new Operand(parent, factor, shift, traceEnd);
    }

    private void advanceValues() {
        hasEnded |= values.end >= traceEnd;
        if (!hasEnded) {
            values.next();
        }
    }

    @Override
    public void next() {
        intervals.next();
        if (lag > 0) {
            lag--;
        } else if (values != intervals) {
            advanceValues();
        }
        settle();
    }

    /** Paraver applies a factor below 1 by a division, which rounds otherwise. */
    private void settle() {
        take(intervals, lag > 0 || hasEnded ? 0 : factor < 1 ? values.value / (1 / factor) : values.value * factor);
    }
}
