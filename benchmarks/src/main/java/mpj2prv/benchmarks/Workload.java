package mpj2prv.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import mpj2prv.internal.formats.extrae.RecordFormat;
import mpj2prv.internal.runtime.options.Option;
import mpj2prv.internal.runtime.options.Values;

/** The shape of a generated run. The same shape always gives the same files. */
public final class Workload {
    /** What the tasks do in each step. */
    public enum Pattern {
        /** Each exchanges messages with its four neighbours on a torus. */
        STENCIL,
        /** Each exchanges a message with every other. */
        ALLTOALL,
        /** The first deals out work and takes the results in any order. */
        WORKERS,
        /** A stencil in which task N also writes about 256/N user events, so that file sizes differ widely. */
        SKEWED,
        /** The tasks are active one after another, and each exchanges messages only with itself. */
        RELAY
    }

    public Pattern pattern = Pattern.STENCIL;
    public int tasks = 64;
    public int steps = 1_000;
    /** More than one makes each step open an OpenMP region. */
    public int threads = 1;

    public int counters;
    public int tasksPerNode = 16;
    /** Node N's clock, counted from 0, gains N times this many parts per million. */
    public int drift;

    public int seed = 1;

    public Workload tasks(int count) {
        tasks = count;
        return this;
    }

    public Workload steps(int count) {
        steps = count;
        return this;
    }

    List<Option> options() {
        return List.of(
                Option.valued(
                        "-pattern",
                        "NAME",
                        "stencil, alltoall, workers, skewed or relay",
                        text -> pattern = Pattern.valueOf(text.toUpperCase(Locale.ROOT))),
                Option.valued("-tasks", "N", "MPI tasks", text -> tasks = Values.integer(text, 1, 999_999)),
                Option.valued("-steps", "N", "iterations", text -> steps = Values.integer(text, 0, Integer.MAX_VALUE)),
                Option.valued(
                        "-task-threads",
                        "N",
                        "OpenMP threads of each task",
                        text -> threads = Values.integer(text, 1, 65_536)),
                Option.valued(
                        "-counters",
                        "N",
                        "hardware counters",
                        text -> counters = Values.integer(text, 0, TaskScript.COUNTERS.size())),
                Option.valued(
                        "-drift",
                        "PPM",
                        "how much each node's clock gains on the one before",
                        text -> drift = Values.integer(text, -1000, 1000)),
                Option.valued(
                        "-seed", "N", "varies the times", text -> seed = Values.integer(text, 0, Integer.MAX_VALUE)));
    }

    /** Returns the folder. */
    public Path generate(Path folder) throws IOException {
        try (RunFiles files = new RunFiles(folder, RecordFormat.USUAL)) {
            files.addGlobalSymbols(TaskScript.COUNTERS.stream()
                    .limit(counters)
                    .map(counter -> "H " + counter.code() + " \"" + counter.text() + "\"\n")
                    .collect(Collectors.joining()));
            for (int task = 0; task < tasks; task++) {
                new TaskScript(this, task).write(files);
            }
        }
        return folder;
    }
}
