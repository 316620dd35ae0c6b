package mpj2prv.internal.timeline.page;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import mpj2prv.internal.analysis.activity.ThreadTimes;
import mpj2prv.internal.analysis.iterations.Iterations;
import mpj2prv.internal.analysis.replay.Lateness;
import mpj2prv.internal.analysis.replay.ReplayListener;
import mpj2prv.internal.analysis.report.Report;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.text.Json;
import mpj2prv.internal.timeline.draw.Causes;
import mpj2prv.internal.timeline.draw.Choices;
import mpj2prv.internal.timeline.draw.RowLevel;
import mpj2prv.internal.timeline.draw.RowMap;
import mpj2prv.internal.timeline.index.ExtraIndexer;
import mpj2prv.internal.timeline.index.TraceIndex;
import mpj2prv.internal.trace.Definitions;

/**
 * All that the analysis adds to a timeline: the report, the single waits, the critical path, and orders for the rows.
 */
public final class Explanation {
    private static final String USEFUL = "useful";
    private static final String WAITING = "waiting";

    /** Listens to an analysis on rank 0. */
    public static final class Listener implements ReplayListener {
        private final ExtraIndexer indexer;
        private final long[] waiting;
        private ThreadTimes[] times;

        public Listener(Definitions definitions, Path input, RankContext context) {
            indexer = new ExtraIndexer(definitions, input, context);
            waiting = new long[definitions.header().threads()];
        }

        @Override
        public void waited(int thread, long from, long to, Lateness lateness, int partner, long partnerTime) {
            indexer.addWait(thread, from, to, Causes.kindOf(lateness), partner, partnerTime);
            waiting[thread] += to - from;
        }

        @Override
        public void onPath(int thread, long begin, long end) {
            indexer.addToPath(thread, begin, end);
        }

        @Override
        public void summed(ThreadTimes[] all) {
            times = all;
        }

        public Explanation finish(Report report) {
            return new Explanation(report, this);
        }
    }

    final Report report;
    public final Causes causes;
    private final ThreadTimes[] times;
    private final Map<String, long[]> orders = new LinkedHashMap<>();

    private Explanation(Report report, Listener heard) {
        this.report = report;
        times = heard.times;

        causes = new Causes(heard.indexer.finish(), report.causes());
        orders.put(
                USEFUL,
                Arrays.stream(times).mapToLong(own -> own.inScope.useful).toArray());
        orders.put(WAITING, heard.waiting);
    }

    public RowMap sorted(RowMap rows, String order) {
        if (!orders.containsKey(order)) {
            throw new IllegalArgumentException("expected number, " + USEFUL + " or " + WAITING);
        }
        return rows.sortedBy(orders.get(order));
    }

    /** The page gets no more iterations than {@code most}, and no orders for more threads. */
    public Json.Fields json(TraceIndex index, Choices choices, int most, boolean isSaved) {
        Iterations all = report.iterations().map(Report.Repeating::all).orElse(Iterations.NONE);
        int bounds = all.count() == 0 ? 0 : Math.min(most, all.count()) + 1;
        Json.Fields sortings = new Json.Fields();
        for (String order : times.length <= most ? orders.keySet() : Set.<String>of()) {
            Json.Fields byFold = new Json.Fields();
            for (RowLevel fold : RowLevel.values()) {
                RowMap rows = sorted(choices.rows(index, fold), order);
                byFold.with(fold.word(), Json.steps(rows.threads(), rows::rowOf));
            }
            sortings.with(order, byFold);
        }
        return Json.with(
                        "report",
                        new ReportPanel(index, choices.rows(index, RowLevel.THREAD)::shows, report, isSaved).json())
                .with("hasPath", report.causes().criticalPath().isPresent())
                .with("firstIteration", all.first())
                .with("iterationSteps", Json.steps(bounds, i -> all.begin(all.first() + i)))
                .with("orders", sortings);
    }
}
