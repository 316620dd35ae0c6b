package mpj2prv.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import mpj2prv.internal.cli.CommandLine;
import mpj2prv.internal.runtime.diagnostics.Progress;
import mpj2prv.internal.runtime.diagnostics.Terminal;
import mpj2prv.internal.runtime.threads.Workers;

/** The product, but with rank 0 held at the start of a stage, so that a signal can be aimed at that stage. */
public final class HeldMerge {
    public static final String HELD = "held here";

    private HeldMerge() {}

    public static List<String> command(String stage) {
        return List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                Product.ROOT.resolve("target/lib/mpj2prv.jar") + ":"
                        + Product.ROOT.resolve("tests/target/test-classes"),
                HeldMerge.class.getName(),
                stage);
    }

    public static Started start(Path folder, Map<String, String> environment, String stage, Object... arguments) {
        Map<String, String> all = new HashMap<>(environment);
        all.put("MPJ_HOME", System.getenv("MPJ_HOME"));
        Started started = Started.start(folder, all, command(stage), List.of(arguments));
        started.awaitThat(() -> started.err().contains(HELD));
        return started;
    }

    public static void main(String[] arguments) {
        Map<String, String> environment = new HashMap<>(System.getenv());
        environment.put(Progress.VARIABLE, "1");
        PrintStream real = System.err;
        PrintStream err = new PrintStream(real, true, UTF_8) {
            @Override
            public void print(String text) {
                if (text.endsWith(": " + arguments[0])) {
                    real.println(HELD);
                    Workers.pause(Long.MAX_VALUE);
                }
                super.print(text);
            }
        };
        List<String> words = List.of(arguments).subList(1, arguments.length);
        Runtime.getRuntime().halt(CommandLine.run(words, new Terminal(environment, System.out, err)));
    }
}
