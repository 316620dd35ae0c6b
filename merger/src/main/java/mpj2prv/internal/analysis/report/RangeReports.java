package mpj2prv.internal.analysis.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import mpj2prv.internal.analysis.activity.Scope;
import mpj2prv.internal.analysis.replay.ReplayListener;
import mpj2prv.internal.trace.clocks.Clocks;
import mpj2prv.internal.trace.segments.Trace;

/**
 * Makes many reports of one trace, each equal to that of {@link Analysis#run}. The first for some tasks reads all their time
 * and leaves an {@link Outline}. Later ones for those tasks cost only what they cover. All must ask for the same tables and marker.
 */
public final class RangeReports {
    public final Trace trace;

    /** The first, which is as a rule that of all tasks, and the latest other. */
    private final List<Outline> outlines = new ArrayList<>();

    public RangeReports(Trace trace) {
        this.trace = trace;
    }

    /** Returns the report on rank 0. All ranks call this together. */
    public Optional<Report> report(Question question, ReplayListener listener) {
        Scope scope = Analysis.observedScope(trace, question);
        for (Outline outline : outlines) {
            if (outline.serves(scope)) {
                return Analysis.ofRange(trace, question, listener, outline).report();
            }
        }
        Analysis analysis = Analysis.ofWholeTime(trace, question, Clocks.ofMessages(trace), listener, true);
        Optional<Report> report = analysis.report();
        analysis.outline().ifPresent(outline -> {
            keepFirst(1);
            outlines.add(outline);
        });
        return report;
    }

    private void keepFirst(int count) {
        while (outlines.size() > count) {
            outlines.remove(count).activity().release();
        }
    }

    public void release() {
        keepFirst(0);
    }
}
