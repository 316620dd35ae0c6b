package mpj2prv.internal.analysis.report;

import java.util.List;
import mpj2prv.internal.analysis.activity.TimelineLink;

/** Time by one dimension of the code, by falling exclusive time. {@code counters} names those of the lines. */
public record CodeTable(List<String> counters, List<Line> lines) {

    /**
     * {@code least} and {@code most} are exclusive times, among the {@code threads} that have the key. Waiting time and
     * counters are exclusive too.
     */
    public record Line(
            String name,
            long count,
            double inclusive,
            double exclusive,
            int threads,
            long least,
            long most,
            String mostThread,
            double waiting,
            List<Double> counters,
            double ipc,
            TimelineLink link) {

        double mean() {
            return exclusive / threads;
        }
    }
}
