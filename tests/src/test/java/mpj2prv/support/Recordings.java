package mpj2prv.support;

import mpj2prv.internal.base.Folders;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.nio.file.Path;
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
        Started.start(into, Map.of(), "tar", "xf", FOLDER.resolve(name + ARCHIVE)).await().assertDone();
        return into.resolve(name);
    }
}
