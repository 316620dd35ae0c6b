package mpj2prv.internal.runtime.numbers;

import java.io.Serializable;

/** An exact sum of numbers that are not negative. It may outgrow a long, and no order of adding changes it. */
public final class Sum implements Serializable {
    private static final int LOW_BITS = 63;

    private long low;
    private long high;

    public void add(long amount) {
        low += amount;
        high += low >>> LOW_BITS;
        low &= Long.MAX_VALUE;
    }

    public void add(Sum other) {
        add(other.low);
        high += other.high;
    }

    public double value() {
        return Math.scalb((double) high, LOW_BITS) + (double) low;
    }
}
