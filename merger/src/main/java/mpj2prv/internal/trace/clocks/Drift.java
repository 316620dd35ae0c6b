package mpj2prv.internal.trace.clocks;

import java.io.Serializable;

/** How far one clock is ahead of another at a time: {@code offset + rate * time}, in nanoseconds. */
public record Drift(double offset, double rate) implements Serializable {
    public static final Drift NONE = new Drift(0, 0);

    public double at(long time) {
        return offset + rate * time;
    }

    Drift plus(Drift other) {
        return new Drift(offset + other.offset, rate + other.rate);
    }

    Drift times(double factor) {
        return new Drift(offset * factor, rate * factor);
    }

    public long remove(long time) {
        return Math.max(0, time - Math.round(at(time)));
    }
}
