package mpj2prv.internal.analysis.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import mpj2prv.internal.analysis.activity.TimelineLink;
import mpj2prv.internal.analysis.samples.Profile;
import mpj2prv.internal.trace.Header;

/** Time by one dimension of the code, by falling exclusive time. {@code counters} names those of the lines. */
public record CodeTable(List<String> counters, List<Line> lines) {

    /** {@code least} and {@code most} are exclusive times, among the {@code threads} that have the key. Waiting time and counters are exclusive too.
     * {@code error} is that of a time that samples give, and otherwise NaN. */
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
            double error,
            TimelineLink link) {

        double mean() {
            return exclusive / threads;
        }
    }

    static CodeTable ofSamples(Map<String, Profile.Row> rows, Header header) {
        List<Line> lines = new ArrayList<>();
        rows.forEach((name, row) -> lines.add(new Line(
                name,
                row.samples,
                row.inclusive.value(),
                row.exclusive.value(),
                row.threads,
                row.least,
                row.most.size,
                header.threadName(row.most.thread),
                0,
                List.of(),
                Double.NaN,
                row.error(),
                row.most.asWork())));
        lines.sort(Comparator.comparingDouble(Line::exclusive)
                .thenComparingDouble(Line::inclusive)
                .reversed());
        return new CodeTable(List.of(), lines);
    }

    boolean isOfSamples() {
        return lines.stream().anyMatch(line -> !Double.isNaN(line.error));
    }
}
