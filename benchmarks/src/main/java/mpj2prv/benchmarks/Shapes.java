package mpj2prv.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;
import mpj2prv.internal.formats.paraver.ParsedTrace;
import mpj2prv.internal.formats.paraver.TraceFile;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.diagnostics.Terminal;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.options.Option;
import mpj2prv.internal.runtime.options.Resources;
import mpj2prv.internal.runtime.options.Values;
import mpj2prv.internal.runtime.os.Folders;
import mpj2prv.internal.runtime.ranks.Ranks;
import mpj2prv.internal.trace.Needs;
import mpj2prv.internal.trace.Roles;

/** The cases that matter most for a huge run, each against the plain merge of the same run. */
final class Shapes implements Benchmark {
    private static final Path RECORDING = LAUNCHER.resolveSibling("../tests/traces/v5-lammps.tar.xz");
    private static final String MERGE = "merge to .prv";

    private final Map<String, List<String>> cases = new LinkedHashMap<>();
    private Optional<String> baseline = Optional.empty();
    private Optional<String> peer = Optional.empty();
    private int copies = 250;
    private int repeats = 3;

    @Override
    public String summary() {
        return "Times compression, exports, cuts and the other commands on a long recording of LAMMPS; then one task of 16\n"
                + "threads, and 65,536 tasks. It needs 10 GB in FOLDER.";
    }

    @Override
    public List<Option> options() {
        return List.of(
                Option.valued(
                        "-copies",
                        "N",
                        "repeat the recording's steps so often (default: 250)",
                        text -> copies = Values.integer(text, 1, 1_000_000)),
                Option.valued("-baseline", "PROGRAM", "time another build too", text -> baseline = Optional.of(text)),
                Option.valued("-mpi2prv", "PROGRAM", "time that too, once", text -> peer = Optional.of(text)),
                Option.valued(
                        "-repeat",
                        "N",
                        "take the best of N, in turns (default: 3)",
                        text -> repeats = Values.integer(text, 1, 99)));
    }

    @Override
    public void run(Path folder) throws IOException {
        Stopwatch stopwatch = new Stopwatch(folder, repeats);
        timeRecording(folder, stopwatch);
        timeThreads(folder, stopwatch, Workload.Pattern.STENCIL, 800, "whose first makes half the records");
        timeThreads(folder, stopwatch, Workload.Pattern.WORKERS, 1_200, "that work alike");
        timeRankZero(folder, stopwatch);
    }

    private void add(String name, Object... words) {
        cases.put(
                name,
                Stream.concat(Stream.of(LAUNCHER), Stream.of(words))
                        .map(Object::toString)
                        .toList());
    }

    private void timeRecording(Path folder, Stopwatch stopwatch) throws IOException {
        Path run = folder.resolve("v5-lammps");
        Path trace = folder.resolve("whole.prv");
        Path packed = folder.resolve("whole.prv.gz");
        Path tables = folder.resolve("whole.parquet");
        Path packets = folder.resolve("whole.pftrace");
        Path out = stopwatch.output();
        stopwatch.once(List.of(), List.of("tar", "xf", RECORDING.toString()));
        Stretch.inPlace(run, copies);
        for (Path file : List.of(trace, packed, tables, packets)) {
            stopwatch.once(List.of(), List.of(LAUNCHER.toString(), run.toString(), "-o", file.toString()));
        }
        long tenth = TraceFile.open(trace, new Roles()).header().endTime() / 10;
        String from = tenth * 9 / 2 + "ns";
        String to = tenth * 11 / 2 + "ns";
        add(MERGE, run, "-o", out);
        baseline.ifPresent(program -> cases.put("the baseline's", stopwatch.merge(program, run)));
        add("merge to .prv.gz", run, "-o", out + ".gz");
        add("export to Parquet", run, "-o", out + ".parquet");
        add("export to Perfetto", run, "-o", out + ".pftrace");
        add("the first tenth", run, "-to", tenth + "ns", "-o", out);
        add("a tenth from the middle", run, "-from", from, "-to", to, "-o", out);
        add("one task of eight", run, "-tasks", 3, "-o", out);
        add("that tenth from the .prv", trace, "-from", from, "-to", to, "-o", out);
        add("report of the run", "report", run);
        add("view of the run", "view", run, "-o", "out.png");
        add("diff of .prv and .prv.gz", "diff", trace, packed);
        Map<String, Stopwatch.Reading> best = stopwatch.bestInTurns(cases);
        if (peer.isPresent()) {
            for (String ending : List.of("", ".gz")) {
                Path result = Path.of(out + ending);
                best.put(
                        "mpi2prv to .prv" + ending,
                        stopwatch.once(List.of(), stopwatch.merge(peer.get(), run, "-o", result.toString())));
                checkPeersTrace(result, trace);
            }
        }
        best.forEach((name, reading) -> System.out.printf(
                Locale.ROOT,
                "%-26s %7.2f s %5d MB %6.2f times the merge%n",
                name,
                reading.seconds(),
                reading.megabytes(),
                reading.seconds() / best.get(MERGE).seconds()));
        Path usual = folder.resolve("usual.gz");
        stopwatch.once(List.of(), List.of("sh", "-c", "gzip -6 <whole.prv >usual.gz"));
        System.out.printf(
                Locale.ROOT,
                "the .prv.gz is %.3f times that of gzip -6%n",
                (double) Files.size(packed) / Files.size(usual));
        long tableBytes = 0;
        for (String table : Folders.names(tables)) {
            for (String part : Folders.names(tables.resolve(table))) {
                tableBytes += Files.size(tables.resolve(table).resolve(part));
            }
        }
        System.out.printf(
                Locale.ROOT,
                "the tables are %.2f times the .prv.gz, and the .pftrace %.2f times the .prv%n",
                (double) tableBytes / Files.size(packed),
                (double) Files.size(packets) / Files.size(trace));
        stopwatch.remove(run);
        for (Path file : List.of(trace, packed, usual, tables, packets)) {
            Folders.remove(file);
        }
    }

    /**
     * An mpi2prv that was built without zlib writes plain text whatever the name, and so seems to compress for free.
     */
    private static void checkPeersTrace(Path result, Path ours) {
        if (!Files.exists(result)) {
            throw Failure.in(result, "mpi2prv did not write it", "build Extrae with zlib");
        }
        // Reading it fails if it is damaged, or if it is not the gzip that its name says.
        long records = countRecords(result);
        if (records != countRecords(ours)) {
            throw Failure.in(
                    result,
                    "it has " + records + " states, events and messages, and ours " + countRecords(ours),
                    "compare the two with mpj2prv diff");
        }
    }

    private static long countRecords(Path trace) {
        LongAdder count = new LongAdder();
        Terminal terminal = new Terminal(System.getenv(), System.out, System.err);
        RankContext.run(
                new Resources(),
                terminal,
                new Ranks(),
                context -> new ParsedTrace(TraceFile.open(trace, new Roles()), context)
                        .dealByTask(Needs.ALL_RECORDS, () -> records -> {
                            while (records.next()) {
                                count.add(
                                        records.kind() == mpj2prv.internal.trace.Records.EVENTS ? records.events() : 1);
                            }
                        }));
        return count.sum();
    }

    private void timeThreads(Path folder, Stopwatch stopwatch, Workload.Pattern pattern, int stepsPerCopy, String how)
            throws IOException {
        Workload shape = new Workload().tasks(1).steps(stepsPerCopy * copies);
        shape.pattern = pattern;
        shape.threads = 16;
        shape.counters = 3;
        Path run = shape.generate(folder.resolve("run"));
        double[] best = {Double.MAX_VALUE, Double.MAX_VALUE};
        for (int turn = 0; turn < 2 * repeats; turn++) {
            StatsFile stats = stopwatch.statistics(run, "-threads", "" + (turn % 2 + 1));
            best[turn % 2] = Math.min(best[turn % 2], stats.ofStage(0, "translate", "seconds"));
        }
        System.out.printf(
                Locale.ROOT,
                "one task of 16 threads %s: translation takes %.2f s on one thread and %.2f s on two, %.2f times as fast%n",
                how,
                best[0],
                best[1],
                best[0] / best[1]);
        stopwatch.remove(run);
    }

    private void timeRankZero(Path folder, Stopwatch stopwatch) throws IOException {
        Path run = new Workload().tasks(65_536).steps(5).generate(folder.resolve("run"));
        double whole = Double.MAX_VALUE;
        double alone = Double.MAX_VALUE;
        for (int turn = 0; turn < repeats; turn++) {
            whole = Math.min(
                    whole,
                    stopwatch.once(List.of(), stopwatch.merge(LAUNCHER, run)).seconds());
            // Separate JVMs, so that rank 0 does not warm the code up for the other.
            alone = Math.min(
                    alone,
                    stopwatch
                            .statistics(run, "-np", "2", "-dev", "niodev", "-threads", "1")
                            .secondsAlone());
        }
        System.out.printf(
                Locale.ROOT,
                "65,536 tasks: rank 0 works %.2f s longer than rank 1, %.1f%% of the %.2f s of one rank%n",
                alone,
                100 * alone / whole,
                whole);
        stopwatch.remove(run);
    }
}
