package mpj2prv.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import mpj2prv.internal.cli.CommandLine;
import mpj2prv.internal.runtime.diagnostics.Progress;
import mpj2prv.internal.runtime.diagnostics.Terminal;

/** Runs the product: in this JVM where that is enough, or as users do, through its launcher. */
public final class Product {
    public static final Path ROOT = Path.of(System.getProperty("project.root"));
    public static final Path LAUNCHER = ROOT.resolve("launch/mpj2prv");
    public static final Map<String, String> FIXED_DATE = Map.of("SOURCE_DATE_EPOCH", "1700000000");

    private Product() {}

    /** Arguments may be paths, numbers, or collections of them. */
    public static Outcome run(Object... arguments) {
        return runWith(FIXED_DATE, arguments);
    }

    public static Outcome runWith(Map<String, String> environment, Object... arguments) {
        return runWatched(environment, text -> {}, arguments);
    }

    /** Runs {@code action} on rank 0 as it is about to begin the stage. */
    public static Outcome runInterrupted(
            String stage, Runnable action, Map<String, String> environment, Object... arguments) {
        Map<String, String> all = new HashMap<>(environment);
        all.put(Progress.VARIABLE, "1");
        return runWatched(
                all,
                text -> {
                    if (text.endsWith(": " + stage)) {
                        action.run();
                    }
                },
                arguments);
    }

    private static Outcome runWatched(Map<String, String> environment, Consumer<String> watcher, Object... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Terminal terminal = new Terminal(environment, new PrintStream(out, true, UTF_8), watched(err, watcher));
        int status = CommandLine.run(words(arguments), terminal);
        return new Outcome(status, out.toString(UTF_8), err.toString(UTF_8));
    }

    private static PrintStream watched(OutputStream target, Consumer<String> watcher) {
        return new PrintStream(target, true, UTF_8) {
            @Override
            public void print(String text) {
                super.print(text);
                watcher.accept(text);
            }
        };
    }

    /** Merges a run that must succeed and be valid, and returns the trace. */
    public static Path merge(Path run, Path trace, Object... options) {
        run(run, "-o", trace, List.of(options)).assertDone();
        run("check", "-strict", trace).assertDone();
        return trace;
    }

    public static JsonObject json(Object... arguments) {
        return JsonParser.parseString(
                        run(List.of(arguments), "-json").assertDone().out())
                .getAsJsonObject();
    }

    public static Outcome launch(Path folder, Object... arguments) {
        return Started.start(folder, Map.of(), LAUNCHER, List.of(arguments)).await();
    }

    public static List<String> words(Object... arguments) {
        List<String> words = new ArrayList<>();
        for (Object argument : arguments) {
            if (argument instanceof Collection<?> several) {
                words.addAll(words(several.toArray()));
            } else {
                words.add(argument.toString());
            }
        }
        return words;
    }
}
