package mpj2prv.internal.edit;

import java.util.Arrays;
import java.util.List;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.ranks.Ranks;
import mpj2prv.internal.trace.CutOptions;
import mpj2prv.internal.trace.Fold;
import mpj2prv.internal.trace.Needs;
import mpj2prv.internal.trace.Records;
import mpj2prv.internal.trace.Span;
import mpj2prv.internal.trace.segments.Trace;

/** {@code -between}: finds when the first thread meets one event, and when the last thread first meets the other. */
public final class Markers {
    private static final long NEVER = Long.MAX_VALUE;

    private final CutOptions.Marker first;
    private final CutOptions.Marker second;
    private final long[] starts;
    private final long[] ends;

    private Markers(List<CutOptions.Marker> markers, int threads) {
        first = markers.get(0);
        second = markers.get(1);
        starts = new long[threads];
        Arrays.fill(starts, NEVER);
        ends = starts.clone();
    }

    /** All ranks call this together. */
    public static Span find(List<CutOptions.Marker> wanted, Trace trace) {
        Markers markers = new Markers(wanted, trace.definitions().header().threads());
        Fold fold = record -> {
            while (record.next()) {
                for (int event = 0; record.kind() == Records.EVENTS && event < record.events(); event++) {
                    markers.event(record.thread(), record.time(), record.type(event), record.value(event));
                }
            }
        };
        trace.dealByTask(Needs.only(type -> type == markers.first.type() || type == markers.second.type()), () -> fold);
        return markers.span(trace.context().ranks());
    }

    /** Several workers may call this at once, for different threads. */
    private void event(int thread, long time, int type, long value) {
        if (type == first.type() && value == first.value() && starts[thread] == NEVER) {
            starts[thread] = time;
            ends[thread] = NEVER;
        } else if (type == second.type() && value == second.value() && ends[thread] == NEVER) {
            ends[thread] = time;
        }
    }

    /** All ranks call this together. */
    private Span span(Ranks ranks) {
        long from = -ranks.max(-Arrays.stream(starts).min().orElse(NEVER));
        long to =
                ranks.max(Arrays.stream(ends).filter(end -> end != NEVER).max().orElse(-1));
        if (from == NEVER) {
            throw new Failure("-between: no thread has the event " + first);
        }
        if (to <= from) {
            throw new Failure("-between: no thread has the event " + second + " after " + first);
        }
        return new Span(from, to);
    }
}
