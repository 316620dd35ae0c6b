package mpj2prv.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import mpj2prv.internal.runtime.options.Option;

final class MemoryGrowth implements Benchmark {
    private final Workload workload = new Workload().tasks(32).steps(4_000);
    private String megabytes = "128";

    MemoryGrowth() {
        workload.counters = 2;
    }

    @Override
    public String summary() {
        return "Merges a run, then one of ten times the steps, and compares their time and resident memory.";
    }

    @Override
    public List<Option> options() {
        List<Option> options = new ArrayList<>(workload.options());
        options.add(Option.valued("-maxmem", "MB", "the merger's option (default: 128)", text -> megabytes = text));
        return options;
    }

    @Override
    public void run(Path folder) throws IOException {
        Stopwatch.Reading small = measure(folder);
        workload.steps *= 10;
        Stopwatch.Reading large = measure(folder);
        System.out.printf(
                Locale.ROOT,
                "ten times the input: %.1f times the time, %.2f times the memory%n",
                large.seconds() / small.seconds(),
                (double) large.megabytes() / small.megabytes());
    }

    private Stopwatch.Reading measure(Path folder) throws IOException {
        Stopwatch stopwatch = new Stopwatch(folder, 3);
        Path run = workload.generate(folder.resolve("run"));
        Stopwatch.Reading reading = stopwatch.median(List.of(), stopwatch.merge(LAUNCHER, run, "-maxmem", megabytes));
        System.out.printf(
                Locale.ROOT, "%d steps: %.2f s, %d MB%n", workload.steps, reading.seconds(), reading.megabytes());
        stopwatch.remove(run);
        return reading;
    }
}
