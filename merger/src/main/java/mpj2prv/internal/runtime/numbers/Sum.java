package mpj2prv.internal.runtime.numbers;

import java.io.Serializable;
import java.math.BigInteger;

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

    /** Adds the product of two numbers, which may itself outgrow a long. */
    public void add(long amount, int times) {
        long product = amount * times;
        high += Math.multiplyHigh(amount, times) << 1 | product >>> LOW_BITS;
        add(product & Long.MAX_VALUE);
    }

    public BigInteger exact() {
        return BigInteger.valueOf(high).shiftLeft(LOW_BITS).add(BigInteger.valueOf(low));
    }
}
