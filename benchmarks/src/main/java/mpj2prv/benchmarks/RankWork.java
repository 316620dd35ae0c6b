package mpj2prv.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;

/** Measures what does not depend on the cores at hand: each rank's processor time and traffic, as the ranks grow. */
final class RankWork {
    private static final double MEGABYTE = 1e6;

    private final List<String> rows = new ArrayList<>();
    private final Plot work = new Plot("Processor time", "ranks", "seconds");
    private final Plot serial = new Plot("What rank 0 does alone", "ranks", "% of one rank's work");
    private final Plot traffic = new Plot("Traffic of the busiest rank", "ranks", "MB, or messages");

    /** The first count of ranks is what the serial share refers to. */
    void measure(Path run, List<Integer> rankCounts, Stopwatch stopwatch) throws IOException {
        add("ranks,most_cpu_seconds,mean_cpu_seconds,alone_seconds,most_messages,most_sent_bytes,"
                + "read_most_over_mean,sent_most_over_mean,written_most_over_mean");
        double whole = 0;
        for (int ranks : rankCounts) {
            StatsFile stats = stopwatch.statistics(run, "-np", "" + ranks, "-threads", "1");
            DoubleSummaryStatistics cpu = stats.afterStart("cpuSeconds");
            double messages = stats.ofAllStages("messages").getMax();
            double sent = stats.volume("sentBytes").getMax();
            whole = whole == 0 ? cpu.getSum() : whole;
            work.add("busiest rank", ranks, cpu.getMax());
            work.add("mean", ranks, cpu.getAverage());
            work.add("ideal", ranks, whole / ranks);
            if (ranks > 1) {
                serial.add("serial share", ranks, 100 * stats.secondsAlone() / whole);
                traffic.add("MB sent", ranks, sent / MEGABYTE);
                traffic.add("messages", ranks, messages);
            }
            add(String.format(
                            Locale.ROOT,
                            "%d,%.3f,%.3f,%.3f,%.0f,%.0f,%.3f,%.3f,%.3f",
                            ranks,
                            cpu.getMax(),
                            cpu.getAverage(),
                            stats.secondsAlone(),
                            messages,
                            sent,
                            imbalance(stats.volume("readBytes")),
                            imbalance(stats.volume("sentBytes")),
                            imbalance(stats.volume("writtenBytes")))
                    .replace("NaN", ""));
        }
    }

    private static double imbalance(DoubleSummaryStatistics volume) {
        return volume.getMax() / volume.getAverage();
    }

    private void add(String row) {
        rows.add(row);
        System.out.println(row);
    }

    void save(Path folder) throws IOException {
        Files.write(folder.resolve("work.csv"), rows);
        work.save(folder.resolve("work.png"));
        serial.save(folder.resolve("serial.png"));
        traffic.save(folder.resolve("traffic.png"));
    }
}
