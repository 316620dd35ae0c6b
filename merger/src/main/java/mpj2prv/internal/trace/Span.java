package mpj2prv.internal.trace;

import java.io.Serializable;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.numbers.Units;

/** The time from {@code from} up to, but without, {@code to}. */
public record Span(long from, long to) implements Serializable {
    public static final Span ALL = new Span(0, CutOptions.NO_END);

    public boolean contains(long time) {
        return time >= from && time < to;
    }

    /** Moves a time that lies outside to the nearer edge, and then counts it from the span's start. */
    public long clip(long time) {
        return Math.min(Math.max(time, from), to) - from;
    }

    /** The time that both spans cover. It is an error if there is none. */
    public Span within(Span other) {
        Span span = new Span(Math.max(from, other.from), Math.min(to, other.to));
        if (span.to <= span.from) {
            throw new Failure("the cut is empty: it would start at " + Units.time(span.from) + " and end at "
                    + Units.time(span.to));
        }
        return span;
    }
}
