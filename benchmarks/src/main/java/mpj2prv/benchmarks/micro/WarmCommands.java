package mpj2prv.benchmarks.micro;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import mpj2prv.benchmarks.Workload;
import mpj2prv.internal.cli.CommandLine;
import mpj2prv.internal.runtime.diagnostics.Terminal;
import mpj2prv.internal.runtime.os.Folders;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** The translating, matching, formatting and parsing loops on one thread, without start-up and the JIT's work. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(1)
@Warmup(iterations = 3, time = 2)
@Measurement(iterations = 5, time = 1)
public class WarmCommands {
    @Param({"0", "4"})
    public int counters;

    private final Terminal terminal =
            new Terminal(Map.of(), new PrintStream(OutputStream.nullOutputStream(), false, UTF_8), System.err);
    private Path run;
    private String trace;

    @Setup
    public void generate() throws IOException {
        Workload workload = new Workload().tasks(16).steps(2_000);
        workload.counters = counters;
        run = workload.generate(Files.createTempDirectory("warm-"));
        trace = run.resolve("out.prv").toString();
        merge();
    }

    @TearDown
    public void remove() throws IOException {
        Folders.remove(run);
    }

    @Benchmark
    public void merge() {
        execute(List.of(run.toString(), "-o", trace, "-threads", "1"));
    }

    @Benchmark
    public void report() {
        execute(List.of("report", trace, "-threads", "1"));
    }

    private void execute(List<String> words) {
        if (CommandLine.run(words, terminal) != 0) {
            throw new IllegalStateException(words + " failed");
        }
    }
}
