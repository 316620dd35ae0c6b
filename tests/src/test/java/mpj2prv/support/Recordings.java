package mpj2prv.support;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import mpj2prv.internal.runtime.os.Folders;

/** The real runs in {@code tests/traces}. Each holds {@code expected/NAME.args} and the trace that those give. */
public final class Recordings {
    private static final Path FOLDER = Product.ROOT.resolve("tests/traces");
    private static final String ARCHIVE = ".tar.xz";

    private Recordings() {}

    public static List<String> names() throws IOException {
        return Folders.names(FOLDER).stream()
                .filter(name -> name.endsWith(ARCHIVE))
                .map(name -> name.replace(ARCHIVE, ""))
                .toList();
    }

    /** Returns the run's folder. */
    public static Path unpack(String name, Path into) {
        return unpack(FOLDER, name, into);
    }

    /** One of the inputs in {@code tests/traces/awkward}, which have no expected trace. */
    public static Path unpackAwkward(String name, Path into) {
        return unpack(FOLDER.resolve("awkward"), name, into);
    }

    private static Path unpack(Path from, String name, Path into) {
        Started.start(into, Map.of(), "tar", "xf", from.resolve(name + ARCHIVE))
                .await()
                .assertDone();
        return into.resolve(name);
    }

    /** The arguments of one of the run's expected merges, usable from any folder. */
    public static List<String> arguments(Path run, String variant) throws IOException {
        return Arrays.stream(Files.readString(run.resolve("expected/" + variant + ".args"))
                        .strip()
                        .split(" "))
                .map(word -> Files.exists(run.resolve(word)) ? run.resolve(word).toString() : word)
                .toList();
    }

    /** The files below {@code folder} with this ending, sorted. */
    public static List<Path> files(Path folder, String ending) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            return paths.filter(
                            path -> Files.isRegularFile(path) && path.toString().endsWith(ending))
                    .sorted()
                    .toList();
        }
    }
}
