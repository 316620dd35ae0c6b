package mpj2prv.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.stream.Collectors;
import mpj2prv.internal.runtime.numbers.Units;
import mpj2prv.internal.runtime.options.Option;
import mpj2prv.internal.runtime.options.Resources;
import mpj2prv.internal.runtime.options.Values;

final class Scaling implements Benchmark {
    private static final List<String> STAGES = List.of("plan", "translate", "match", "unify", "write", "publish");

    private final Workload workload = new Workload().steps(10_000);
    private final List<String> rows = new ArrayList<>();
    private List<Integer> rankCounts = List.of(1, 2);
    private List<Integer> threadCounts = List.of(1, 2);
    private List<Integer> workRankCounts = List.of(1, 2, 4, 8, 16, 32, 64);
    private String device = Resources.MULTICORE;
    private Optional<String> peer = Optional.empty();
    private Optional<String> sbatch = Optional.empty();
    private int repeats = 3;

    @Override
    public String summary() {
        return "Measures strong scaling (one run) and weak scaling (tasks grow with ranks x threads, up to the same run),\n"
                + "each rank's work and traffic, and the speed-up that work and span predict. Writes CSV files and plots into FOLDER.";
    }

    @Override
    public List<Option> options() {
        List<Option> options = new ArrayList<>(workload.options());
        options.addAll(List.of(
                Option.valued("-ranks", "LIST", "rank counts (default: 1,2)", text -> rankCounts = counts(text)),
                Option.valued(
                        "-threads", "LIST", "threads per rank (default: 1,2)", text -> threadCounts = counts(text)),
                Option.valued(
                        "-work-ranks",
                        "LIST",
                        "rank counts for the work and traffic, here (default: 1,2,4 to 64)",
                        text -> workRankCounts = counts(text)),
                Option.valued("-dev", "DEVICE", "multicore or niodev", text -> device = text),
                Option.valued(
                        "-sbatch",
                        "OPTIONS",
                        "submit each merge, a rank per node, such as \"--time=10 -p short\"",
                        text -> sbatch = Optional.of(text)),
                Option.valued(
                        "-mpi2prv", "PROGRAM", "time that too, once on each run", text -> peer = Optional.of(text)),
                Option.valued(
                        "-repeat",
                        "N",
                        "take the median of N (default: 3)",
                        text -> repeats = Values.integer(text, 1, 99))));
        return options;
    }

    static List<Integer> counts(String text) {
        return Arrays.stream(text.split(",", -1))
                .map(count -> Values.integer(count.strip(), 1, 4096))
                .toList();
    }

    @Override
    public void run(Path folder) throws IOException {
        rows.add("scaling,program,ranks,threads,tasks,seconds,peak_mb,read_bytes,written_bytes,sent_bytes,"
                + STAGES.stream().map(stage -> stage + "_seconds").collect(Collectors.joining(",")));
        System.out.println(rows.get(0));
        TreeSet<Integer> coreCounts = new TreeSet<>();
        rankCounts.forEach(ranks -> threadCounts.forEach(threads -> coreCounts.add(ranks * threads)));
        int tasks = workload.tasks;
        Plot strong = new Plot("Strong scaling: " + tasks + " tasks");
        Plot weak = new Plot("Weak scaling: " + Math.max(1, tasks / coreCounts.last()) + " tasks per core");
        Stopwatch stopwatch = new Stopwatch(folder, repeats);
        Path run = workload.generate(folder.resolve("run"));
        measure("strong", run, coreCounts, stopwatch, strong);
        RankWork work = new RankWork();
        work.measure(run, workRankCounts, stopwatch);
        work.save(folder);
        Cores prediction = new Cores();
        prediction.predict(Cores.MERGE, stopwatch.merge(LAUNCHER, run, "-o", stopwatch.output() + ".gz"), stopwatch);
        prediction.save(folder);
        for (int cores : coreCounts) {
            stopwatch.remove(run);
            workload.tasks(Math.max(1, tasks / coreCounts.last()) * cores).generate(run);
            measure("weak", run, Set.of(cores), stopwatch, weak);
        }
        stopwatch.remove(run);
        Files.write(folder.resolve("scaling.csv"), rows);
        strong.save(folder.resolve("strong.png"));
        weak.save(folder.resolve("weak.png"));
    }

    private void measure(String kind, Path run, Set<Integer> coreCounts, Stopwatch stopwatch, Plot plot)
            throws IOException {
        Path statistics = run.resolve("stats.json");
        for (int threads : threadCounts) {
            for (int ranks : rankCounts) {
                if (coreCounts.contains(ranks * threads)) {
                    List<String> command =
                            stopwatch.merge(LAUNCHER, run, "-threads", "" + threads, "-stats", statistics.toString());
                    if (sbatch.isPresent()) {
                        command.addAll(0, List.of("srun", "--kill-on-bad-exit=1", "--cpus-per-task=" + threads));
                    } else {
                        command.addAll(List.of("-np", "" + ranks, "-dev", device));
                    }
                    Stopwatch.Reading reading = stopwatch.median(submit(ranks, threads), command);
                    addRow(kind + ",mpj2prv," + ranks + "," + threads, reading, volumes(statistics));
                    plot.add("mpj2prv, -threads " + threads, ranks * threads, reading.seconds());
                }
            }
        }
        if (peer.isPresent()) {
            Stopwatch.Reading reading = stopwatch.once(submit(1, 1), stopwatch.merge(peer.get(), run));
            addRow(kind + ",mpi2prv,1,1", reading, ",".repeat(STAGES.size() + 2));
            coreCounts.forEach(cores -> plot.add("mpi2prv (uses one core)", cores, reading.seconds()));
        }
    }

    private List<String> submit(int ranks, int threads) {
        return sbatch.map(options -> List.of(("sbatch --nodes=" + ranks + " --ntasks-per-node=1 --cpus-per-task="
                                + threads + " " + options.strip())
                        .split(" +")))
                .orElse(List.of());
    }

    private void addRow(String what, Stopwatch.Reading reading, String volumes) {
        rows.add(what + "," + workload.tasks + "," + reading.seconds() + "," + reading.megabytes() + "," + volumes);
        System.out.println(rows.get(rows.size() - 1));
    }

    /** The bytes of all ranks and the stages of rank 0, from the last of the repeats. */
    private static String volumes(Path statistics) throws IOException {
        StatsFile stats = StatsFile.read(statistics);
        StringJoiner fields = new StringJoiner(",");
        for (String volume : List.of("readBytes", "writtenBytes", "sentBytes")) {
            fields.add("" + (long) stats.volume(volume).getSum());
        }
        STAGES.forEach(stage -> fields.add(Units.decimal(stats.ofStage(0, stage, "seconds"), 3)));
        return fields.toString();
    }
}
