package mpj2prv.internal.cfg.semantic;

/**
 * A cursor over one object's intervals, which cover the time from 0 to the trace's end. It starts on the first. Equal neighbours are
 * not joined, and intervals of no length count. It must not be moved on from an interval that reaches the trace's end.
 *
 * <p>Each cursor reads its own records, so one may look ahead any distance without a queue for the others.
 */
public abstract class Timeline {
    public long begin;
    public long end;
    public double value;

    /** Of a thread: the CPU of the record that began the interval, from 1, or 0. */
    public int cpu;

    public abstract void next();

    final void take(Timeline other, double itsValue) {
        begin = other.begin;
        end = other.end;
        cpu = other.cpu;
        value = itsValue;
    }

    /** One interval of the value 0. */
    public static Timeline ofZero(long traceEnd) {
        Timeline whole = new Timeline() {
            @Override
            public void next() {
                begin = end;
            }
        };
        whole.end = traceEnd;
        return whole;
    }
}
