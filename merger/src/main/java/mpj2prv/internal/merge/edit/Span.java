package mpj2prv.internal.merge.edit;

import mpj2prv.internal.merge.translate.Translation;
import mpj2prv.internal.runtime.base.Failure;
import mpj2prv.internal.runtime.base.Units;
import mpj2prv.internal.runtime.ranks.Ranks;
import mpj2prv.internal.trace.CutOptions;
import mpj2prv.internal.trace.MergedTrace;

/** The time from {@code from} up to, but without, {@code to}. */
public record Span(long from, long to) {
    public static final Span ALL = new Span(0, CutOptions.NO_END);

    public boolean contains(long time) {
        return time >= from && time < to;
    }

    /** The nearest time within the span or at its end, counted from its start. */
    public long clip(long time) {
        return Math.min(Math.max(time, from), to) - from;
    }

    /** How much of it a trace of that length covers. */
    long lengthIn(long traceEnd) {
        if (from > 0 && from >= traceEnd) {
            throw new Failure(
                    "the cut starts at " + Units.time(from) + ", but the run ends at " + Units.time(traceEnd));
        }
        return clip(traceEnd);
    }

    /** Whether a message is kept: it must both leave and arrive within the span. Its other two times are clipped. */
    boolean holdsMessage(long logicalSend, long physicalReceive) {
        return contains(logicalSend) && contains(physicalReceive);
    }

    /** Works out what the options ask of a run. All ranks call this together. */
    public static Span of(Translation translation, Clocks clocks) {
        CutOptions cut = translation.job().options().cut;
        Span marked = cut.markers.isEmpty() ? ALL : MarkerPass.find(translation, clocks);
        long stop = cut.percentage == 0
                ? CutOptions.NO_END
                : Percentile.timeOf(translation.job(), translation.plan(), cut.percentage);
        return of(cut, marked, stop);
    }

    /** The same, of a merged trace. */
    public static Span of(CutOptions cut, MergedTrace trace, Ranks ranks) {
        return of(cut, cut.markers.isEmpty() ? ALL : Markers.find(cut.markers, trace, ranks), CutOptions.NO_END);
    }

    private static Span of(CutOptions cut, Span marked, long stop) {
        return marked.within(new Span(cut.from, Math.min(cut.to, stop)));
    }

    /** What the two have in common, which must not be nothing. */
    public Span within(Span other) {
        Span span = new Span(Math.max(from, other.from), Math.min(to, other.to));
        if (span.to <= span.from) {
            throw new Failure("the cut is empty: it would start at " + Units.time(span.from) + " and end at "
                    + Units.time(span.to));
        }
        return span;
    }
}
