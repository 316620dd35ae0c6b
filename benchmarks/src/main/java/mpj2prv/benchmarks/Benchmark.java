package mpj2prv.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import mpj2prv.internal.runtime.options.Option;

/** One command of {@code benchmarks/run}. */
interface Benchmark {
    Path LAUNCHER = Path.of(System.getProperty("project.root", "."), "launch", "mpj2prv");

    String summary();

    List<Option> options();

    /** Writes into {@code folder}, which exists. */
    void run(Path folder) throws IOException;
}
