package mpj2prv.internal.timeline.view;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import mpj2prv.internal.analysis.activity.ThreadTimes;
import mpj2prv.internal.analysis.iterations.Iterations;
import mpj2prv.internal.analysis.replay.Blame;
import mpj2prv.internal.analysis.replay.ReplayListener;
import mpj2prv.internal.analysis.report.Report;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.text.Json;
import mpj2prv.internal.timeline.index.CauseIndexer;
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
        private final CauseIndexer indexer;
        private final Map<Blame.Lateness, long[]> waiting = new EnumMap<>(Blame.Lateness.class);
        private final int threads;
        private ThreadTimes[] times;

        public Listener(Definitions definitions, Path input, RankContext context) {
            indexer = new CauseIndexer(definitions, input, context);
            threads = definitions.header().threads();
        }

        @Override
        public void waited(int thread, long from, long to, Blame.Lateness lateness, int partner, long partnerTime) {
            indexer.addWait(thread, from, to, Causes.kindOf(lateness), partner, partnerTime);
            waiting.computeIfAbsent(lateness, unused -> new long[threads])[thread] += to - from;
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
    final Causes causes;
    private final ThreadTimes[] times;
    private final Map<String, long[]> orders = new LinkedHashMap<>();

    private Explanation(Report report, Listener heard) {
        this.report = report;
        times = heard.times;

        causes = new Causes(heard.indexer.finish(), report.causes());
        long[] waiting = new long[times.length];
        heard.waiting.forEach((lateness, part) ->
                Arrays.setAll(waiting, thread -> waiting[thread] + (causes.trusts(lateness) ? part[thread] : 0)));
        orders.put(USEFUL, Arrays.stream(times).mapToLong(own -> own.useful).toArray());
        orders.put(WAITING, waiting);
    }

    RowMap sorted(RowMap rows, String order) {
        if (!orders.containsKey(order)) {
            throw new IllegalArgumentException("expected number, " + USEFUL + " or " + WAITING);
        }
        return rows.sortedBy(orders.get(order));
    }

    /** The page gets no more iterations than {@code most}, and no orders for more threads. */
    void write(JsonWriter out, TraceIndex index, Choices choices, int most) throws IOException {
        new ReportPanel(index, choices.rows(index, RowLevel.THREAD)::shows, report)
                .write(out.beginObject().name("report"));
        out.name("hasPath").value(report.causes().criticalPath().isPresent());
        Iterations all = report.iterations().map(Report.Repeating::all).orElse(Iterations.NONE);
        out.name("firstIteration").value(all.first());
        Json.steps(
                out.name("iterationSteps"),
                all.count() == 0 ? 0 : Math.min(most, all.count()) + 1,
                i -> all.begin(all.first() + i));
        out.name("orders").beginObject();
        for (String order : times.length <= most ? orders.keySet() : Set.<String>of()) {
            out.name(order).beginObject();
            for (RowLevel fold : RowLevel.values()) {
                RowMap rows = sorted(choices.rows(index, fold), order);
                Json.steps(out.name(fold.word()), rows.threads(), rows::rowOf);
            }
            out.endObject();
        }
        out.endObject().endObject();
    }
}
