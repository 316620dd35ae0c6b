package mpj2prv.internal.edit;

import mpj2prv.internal.base.Failure;
import mpj2prv.internal.base.Units;
import mpj2prv.internal.options.CutOptions;
import mpj2prv.internal.translate.Translation;

/** The time from {@code from} up to, but without, {@code to}. */
public record Span(long from, long to) {
    public boolean contains(long time) {
        return time >= from && time < to;
    }

    /** The nearest time within the span or at its end, counted from its start. */
    public long clip(long time) {
        return Math.min(Math.max(time, from), to) - from;
    }

    /** Works out what the options ask for. All ranks call this together. */
    public static Span of(Translation translation, Clocks clocks) {
        CutOptions cut = translation.job().options().cut;
        Span marked = cut.markers.isEmpty() ? new Span(0, CutOptions.NO_END) : Markers.find(translation, clocks);
        long stop = cut.percentage == 0
                ? CutOptions.NO_END
                : Percentile.timeOf(translation.job(), translation.plan(), cut.percentage);
        Span span = new Span(Math.max(cut.from, marked.from), Math.min(cut.to, Math.min(marked.to, stop)));
        if (span.to <= span.from) {
            throw new Failure("the cut is empty: it would start at " + Units.time(span.from) + " and end at "
                    + Units.time(span.to));
        }
        return span;
    }
}
