package mpj2prv.support;

import java.util.ArrayList;
import java.io.ByteArrayOutputStream;
import java.util.Collection;
import mpj2prv.internal.cli.CommandLine;
import java.util.List;
import java.util.Map;
import java.nio.file.Path;
import java.io.PrintStream;
import mpj2prv.internal.base.Terminal;
import static java.nio.charset.StandardCharsets.UTF_8;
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
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Terminal terminal =
                new Terminal(environment, new PrintStream(out, true, UTF_8), new PrintStream(err, true, UTF_8));
        int status = CommandLine.run(words(arguments), terminal);
        return new Outcome(status, out.toString(UTF_8), err.toString(UTF_8));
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
