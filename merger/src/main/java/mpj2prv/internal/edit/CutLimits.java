package mpj2prv.internal.edit;

import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.Needs;
import mpj2prv.internal.trace.Records;
import mpj2prv.internal.trace.Span;
import mpj2prv.internal.trace.segments.Trace;

/** Where a cut begins and ends on each thread, and which time becomes its 0. The threads differ where states that cross a limit are not clipped. */
public final class CutLimits {
    /** What becomes of a state that crosses a limit. */
    public enum Crossing {
        CLIP,
        DROP,
        KEEP
    }

    /** paramedir's choices. With {@code keepsEvents}, a crossing state that is kept has its events too. */
    public record Rules(Crossing atStart, Crossing atEnd, boolean keepsEvents, boolean keepsTimes) {}

    /** As it was asked for. */
    final Span wanted;

    /** The time that the result covers. */
    final Span whole;

    /** Whether each thread's first reading of a counter becomes 0, because it counts work from before the cut. */
    final boolean clearsFirstReadings;

    /** Whether the header keeps its end, though the records stop before that. */
    final boolean keepsEnd;

    private final IntFunction<Span> ofStates;
    private final IntFunction<Span> ofEvents;

    private CutLimits(
            Span wanted,
            Span whole,
            boolean clearsFirstReadings,
            boolean keepsEnd,
            IntFunction<Span> ofStates,
            IntFunction<Span> ofEvents) {
        this.wanted = wanted;
        this.whole = whole;
        this.clearsFirstReadings = clearsFirstReadings;
        this.keepsEnd = keepsEnd;
        this.ofStates = ofStates;
        this.ofEvents = ofEvents;
    }

    /** The same on all threads, with states clipped. */
    public static CutLimits of(Span span) {
        return new CutLimits(span, span, false, false, thread -> span, thread -> span);
    }

    /** Unlike a span, paramedir's cut includes the events at its {@code last} instant. All ranks call this together. */
    public static CutLimits of(Trace trace, long first, long last, Rules rules, boolean[] tasks) {
        Header header = trace.definitions().header();
        long[] begins = new long[header.threads()];
        long[] ends = new long[header.threads()];
        Arrays.fill(begins, Long.MAX_VALUE);
        trace.dealByTask(Needs.ALL_RECORDS.ofTasks(task -> tasks[task]), () -> record -> {
            while (record.next()) {
                int thread = record.thread();
                if (record.kind() == Records.STATE
                        && tasks[header.taskOf(thread)]
                        && isKept(record, first, last, rules)) {
                    begins[thread] = Math.min(
                            begins[thread],
                            rules.atStart == Crossing.CLIP ? Math.max(first, record.time()) : record.time());
                    ends[thread] = Math.max(
                            ends[thread], rules.atEnd == Crossing.CLIP ? Math.min(last, record.end()) : record.end());
                }
            }
        });
        long[] from = trace.context().ranks().reduce(begins, Math::min);
        long[] to = trace.context().ranks().reduce(ends, Math::max);
        IntPredicate hasStates = thread -> from[thread] != Long.MAX_VALUE;
        boolean hasAny = IntStream.range(0, from.length).anyMatch(hasStates);
        long earliest = hasAny ? Arrays.stream(from).min().orElseThrow() : first;
        long latest = hasAny ? Arrays.stream(to).max().orElseThrow() : last;
        Span whole = new Span(
                rules.keepsTimes ? 0 : rules.atStart == Crossing.DROP ? earliest : Math.min(first, earliest),
                rules.atEnd == Crossing.DROP ? latest : Math.max(last, latest));
        IntFunction<Span> ofEvents = thread -> {
            long begin = !hasStates.test(thread)
                    ? first
                    : rules.atStart == Crossing.DROP
                            ? from[thread]
                            : rules.keepsEvents ? Math.min(first, from[thread]) : first;
            long end = !hasStates.test(thread)
                    ? last
                    : rules.atEnd == Crossing.DROP ? to[thread] : rules.keepsEvents ? Math.max(last, to[thread]) : last;
            return new Span(Math.max(whole.from(), begin), Math.min(whole.to(), end) + 1);
        };
        return new CutLimits(
                new Span(Math.max(first, whole.from()), Math.min(last, whole.to()) + 1),
                whole,
                first > 0,
                rules.keepsTimes,
                thread -> hasStates.test(thread) ? new Span(from[thread], to[thread]) : new Span(0, 0),
                ofEvents);
    }

    private static boolean isKept(Records state, long first, long last, Rules rules) {
        return state.end() > first
                && state.time() < last
                && (state.time() >= first || rules.atStart != Crossing.DROP)
                && (state.end() <= last || rules.atEnd != Crossing.DROP);
    }

    Span ofStates(int thread) {
        return ofStates.apply(thread);
    }

    Span ofEvents(int thread) {
        return ofEvents.apply(thread);
    }
}
