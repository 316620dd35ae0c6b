package mpj2prv.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mpj2prv.internal.runtime.numbers.Units;
import mpj2prv.internal.runtime.options.Option;
import mpj2prv.internal.runtime.options.Values;

/**
 * What one rank gains from a node's cores. For each number of threads it predicts the speed-up from the work and the span that {@code -stats}
 * gives, which needs no more cores than there are. For the cores that there are, it also measures it.
 */
final class Cores implements Benchmark {
    static final String MERGE = "merge to .prv.gz";

    /** With far more threads than cores, the compiler would starve, and slow code would make the work look larger than it is. */
    private static final String COMPILER_FIRST =
            "MPJ2PRV_JAVA_OPTIONS=-XX:ThreadPriorityPolicy=1 -XX:JavaPriority5_To_OSPriority=19";

    private final Workload workload = new Workload().tasks(1_024).steps(1_800);
    private final List<String> rows = new ArrayList<>(
            List.of("command,threads,stage,work_seconds,span_seconds,pause_seconds,write_seconds,limit"));
    private final Plot plot = new Plot("Speed-up on one node", "cores", "times one core");
    private final List<String> cores;
    private List<Integer> threadCounts = List.of(16, 64, 256);
    private Path given;
    private int repeats = 3;

    Cores() throws IOException {
        cores = ownCores();
        workload.counters = 3;
    }

    @Override
    public String summary() {
        return "Predicts each command's speed-up on the cores of one node from its work and span, names each stage's limit, and\n"
                + "measures the speed-up on the cores that there are. It needs 10 GB in FOLDER.";
    }

    @Override
    public List<Option> options() {
        List<Option> options = new ArrayList<>(workload.options());
        options.addAll(List.of(
                Option.valued(
                        "-run",
                        "FOLDER",
                        "take this run instead of a generated one",
                        text -> given = Path.of(text).toAbsolutePath()),
                Option.valued(
                        "-threads",
                        "LIST",
                        "the cores to predict for (default: 16,64,256)",
                        text -> threadCounts = Scaling.counts(text)),
                Option.valued(
                        "-repeat",
                        "N",
                        "take the best of N times, in turns (default: 3)",
                        text -> repeats = Values.integer(text, 1, 99))));
        return options;
    }

    @Override
    public void run(Path folder) throws IOException {
        Stopwatch stopwatch = new Stopwatch(folder, repeats);
        Path run = given == null ? workload.generate(folder.resolve("run")) : given;
        Path out = stopwatch.output();
        Path packed = folder.resolve("whole.prv.gz");
        stopwatch.once(List.of(), words(LAUNCHER, run, "-o", packed));
        Map<String, List<String>> commands = new LinkedHashMap<>();
        commands.put(MERGE, words(LAUNCHER, run, "-o", out + ".gz"));
        commands.put("report of the run", words(LAUNCHER, "report", run));
        for (Map.Entry<String, List<String>> command : commands.entrySet()) {
            measure(command.getKey(), command.getValue(), stopwatch);
        }
        commands.put("report of the .prv.gz", words(LAUNCHER, "report", packed));
        commands.put("view to a .png", words(LAUNCHER, "view", run, "-o", "out.png"));
        commands.put("export to Parquet", words(LAUNCHER, run, "-o", out + ".parquet"));
        commands.put("export to Perfetto", words(LAUNCHER, run, "-o", out + ".pftrace"));
        for (Map.Entry<String, List<String>> command : commands.entrySet()) {
            predict(command.getKey(), command.getValue(), stopwatch);
        }
        save(folder);
    }

    private static List<String> words(Object... all) {
        return Stream.of(all).map(Object::toString).toList();
    }

    private static List<String> joined(List<String> before, List<String> command, int threads) {
        return Stream.of(before, command, words("-threads", threads))
                .flatMap(List::stream)
                .toList();
    }

    /** The numbers of the cores that this process may use. */
    private static List<String> ownCores() throws IOException {
        String list = Files.readString(Path.of("/proc/self/status"))
                .split("Cpus_allowed_list:\\s*", 2)[1]
                .lines()
                .findFirst()
                .orElseThrow();
        return Arrays.stream(list.split(",", -1))
                .map(range -> range.split("-", -1))
                .flatMapToInt(ends ->
                        IntStream.rangeClosed(Integer.parseInt(ends[0]), Integer.parseInt(ends[ends.length - 1])))
                .mapToObj(Integer::toString)
                .toList();
    }

    /** On one core, two, four and so on. */
    private void measure(String name, List<String> command, Stopwatch stopwatch) throws IOException {
        Map<String, List<String>> byCount = new LinkedHashMap<>();
        IntStream.concat(
                        IntStream.iterate(1, count -> count < cores.size(), count -> 2 * count),
                        IntStream.of(cores.size()))
                .forEach(count -> byCount.put(
                        "" + count,
                        joined(words("taskset", "-c", String.join(",", cores.subList(0, count))), command, count)));
        Map<String, Stopwatch.Reading> best = stopwatch.bestInTurns(byCount);
        for (String key : byCount.keySet().stream().skip(1).toList()) {
            int count = Integer.parseInt(key);
            double measured = best.get("1").seconds() / best.get(key).seconds();
            plot.add(name + ", measured", count, measured);
            System.out.printf(
                    Locale.ROOT,
                    "%s on %d cores: %.2f s, %.2f times as fast as on one; predicted %.2f%n",
                    name,
                    count,
                    best.get(key).seconds(),
                    measured,
                    speedUp(stopwatch.statistics(byCount.get(key)), count));
        }
    }

    /** All work but the span is shared evenly. */
    private static double speedUp(StatsFile stats, int count) {
        return stats.work() / ((stats.work() - stats.span()) / count + stats.span());
    }

    void predict(String name, List<String> command, Stopwatch stopwatch) throws IOException {
        for (int count : threadCounts) {
            StatsFile stats = stopwatch.statistics(
                    joined(count > cores.size() ? words("env", COMPILER_FIRST) : List.of(), command, count));
            plot.add(name, count, speedUp(stats, count));
            System.out.printf(
                    Locale.ROOT,
                    "%s, %d threads: work %.1f s, span %.2f s, which allows %.1f; predicted %.1f; %.2f s in writes%n",
                    name,
                    count,
                    stats.work(),
                    stats.span(),
                    stats.work() / stats.span(),
                    speedUp(stats, count),
                    stats.ofAllStages("writeSeconds").getSum());
            for (String stage : stats.stages()) {
                String seconds = Stream.of("cpu", "span", "pause", "write")
                        .map(kind -> Units.decimal(stats.ofStage(0, stage, kind + "Seconds"), 3))
                        .collect(Collectors.joining(","));
                rows.add(String.join(",", name, "" + count, stage, seconds, limitOf(stats, stage)));
                System.out.printf(
                        Locale.ROOT,
                        "  %-10s work %6.2f s, span %5.2f s: %s%n",
                        stage,
                        stats.ofStage(0, stage, "cpuSeconds"),
                        stats.ofStage(0, stage, "spanSeconds"),
                        limitOf(stats, stage));
            }
        }
    }

    /** What makes most of the stage's span. */
    private static String limitOf(StatsFile stats, String stage) {
        double paused = stats.ofStage(0, stage, "pauseSeconds");
        double rest = stats.ofStage(0, stage, "spanSeconds") - paused;
        if (paused > rest) {
            return "the collector's pauses";
        }
        if (stats.ofStage(0, stage, "turnSeconds") >= 0.99 * rest) {
            return "turns at a lock";
        }
        return 2 * rest > stats.ofStage(0, stage, "cpuSeconds")
                ? "the main thread"
                : "its longest jobs and the steps between them";
    }

    void save(Path folder) throws IOException {
        Files.write(folder.resolve("cores.csv"), rows);
        plot.save(folder.resolve("cores.png"));
    }
}
