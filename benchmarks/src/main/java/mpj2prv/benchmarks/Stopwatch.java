package mpj2prv.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.os.Folders;

/** Times whole processes with GNU time, here or as SLURM jobs, whose wait in the queue is not counted. */
final class Stopwatch {
    /** {@code megabytes} is the resident peak of the largest process on the machine that ran the command. */
    record Reading(double seconds, long megabytes) {}

    private final Path folder;
    private final int repeats;

    Stopwatch(Path folder, int repeats) {
        this.folder = folder;
        this.repeats = repeats;
    }

    /** The median run, after one that warms the caches. {@code submit} is empty, or an sbatch command. */
    Reading median(List<String> submit, List<String> command) throws IOException {
        once(submit, command);
        List<Reading> readings = new ArrayList<>();
        for (int i = 0; i < repeats; i++) {
            readings.add(once(submit, command));
        }
        readings.sort(Comparator.comparingDouble(Reading::seconds));
        return readings.get(repeats / 2);
    }

    /** Hosts speed up and slow down, so commands that are to be compared take turns. */
    Map<String, Reading> bestInTurns(Map<String, List<String>> commands) throws IOException {
        Map<String, Reading> best = new LinkedHashMap<>();
        List<String> names = new ArrayList<>(commands.keySet());
        names.forEach(name -> best.put(name, new Reading(Double.MAX_VALUE, 0)));
        for (int turn = 0; turn < repeats; turn++) {
            for (String name : names) {
                best.merge(name, once(List.of(), commands.get(name)), (a, b) -> a.seconds <= b.seconds ? a : b);
            }
            // A command finds the memory that the one before has freed quicker to get, so the order changes.
            Collections.reverse(names);
        }
        return best;
    }

    StatsFile statistics(Path run, String... options) throws IOException {
        return statistics(merge(Benchmark.LAUNCHER, run, options));
    }

    StatsFile statistics(List<String> words) throws IOException {
        Path file = folder.resolve("stats.json");
        List<String> command = new ArrayList<>(words);
        command.addAll(List.of("-stats", file.toString()));
        once(List.of(), command);
        return StatsFile.read(file);
    }

    Reading once(List<String> submit, List<String> command) throws IOException {
        Path log = folder.resolve("last.log");
        Path figures = folder.resolve("last.time");
        // Freeing an earlier trace's pages would count against the merge that replaces it.
        for (String ending : List.of("", ".gz", ".parquet", ".pftrace")) {
            Folders.remove(Path.of(output() + ending));
        }
        List<String> words = new ArrayList<>(submit);
        if (!submit.isEmpty()) {
            words.addAll(List.of(
                    "--wait",
                    "--output=" + log,
                    Files.writeString(folder.resolve("job.sh"), "#!/bin/sh\nexec \"$@\"\n")
                            .toString()));
        }
        words.addAll(List.of("/usr/bin/time", "-o", figures.toString(), "-f", "%e %M"));
        words.addAll(command);
        ProcessBuilder builder = new ProcessBuilder(words)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        if (builder.start().onExit().join().exitValue() != 0) {
            throw new Failure(String.join(" ", command) + " failed; see " + log);
        }
        String[] fields = Files.readString(figures).strip().split(" ", -1);
        return new Reading(Double.parseDouble(fields[0]), Long.parseLong(fields[1]) / 1024);
    }

    Path output() {
        return folder.resolve("out.prv");
    }

    /** The arguments that both this merger and mpi2prv take. */
    List<String> merge(Object program, Path run, String... more) {
        List<String> command = new ArrayList<>(
                List.of(program.toString(), "-f", run.resolve("TRACE.mpits").toString(), "-o", output().toString()));
        command.addAll(List.of(more));
        return command;
    }

    void remove(Path run) throws IOException {
        Files.deleteIfExists(output());
        Folders.remove(run);
    }
}
