package mpj2prv.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.options.OptionParser;

/** The entry point of {@code benchmarks/run}. */
public final class Benchmarks {
    private Benchmarks() {}

    public static void main(String[] arguments) throws IOException {
        List<String> words = List.of(arguments);
        if (!words.isEmpty() && words.get(0).equals("micro")) {
            org.openjdk.jmh.Main.main(Arrays.copyOfRange(arguments, 1, arguments.length));
            return;
        }
        try {
            run(words);
            // MPJ leaves threads behind.
            System.exit(0);
        } catch (Failure failure) {
            System.err.println("benchmarks: " + failure.getMessage());
            System.exit(failure.status());
        }
    }

    private static void run(List<String> words) throws IOException {
        Benchmark benchmark = switch (words.isEmpty() ? "" : words.get(0)) {
            case "generate" -> new Generate();
            case "scaling" -> new Scaling();
            case "cores" -> new Cores();
            case "exchange" -> new ExchangeRate();
            case "shapes" -> new Shapes();
            case "memory" -> new MemoryGrowth();
            case "view" -> new ViewLatency();
            default ->
                throw Failure.usage(
                        "usage: benchmarks/run generate|shapes|cores|scaling|exchange|memory|view FOLDER [options], or micro [JMH's options]");
        };
        OptionParser parser = new OptionParser(benchmark.options());
        List<String> folders = new ArrayList<>();
        if (!words.contains("-h")) {
            parser.parse(words.subList(1, words.size()), folders::add);
        }
        if (folders.size() != 1) {
            System.out.print("Usage: benchmarks/run " + words.get(0) + " FOLDER [options]\n" + benchmark.summary()
                    + "\n\n" + parser.help());
            return;
        }
        benchmark.run(Files.createDirectories(Path.of(folders.get(0)).toAbsolutePath()));
    }
}
