package mpj2prv.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Assumptions;

/** Skips a test, and says so, on a machine that lacks what it needs. With MPJ2PRV_TEST_ALL set, it fails instead. */
public final class Needs {
    private Needs() {}

    public static boolean isRoot() {
        return System.getProperty("user.name").equals("root");
    }

    public static Path program(String name) {
        Optional<Path> found = Arrays.stream((System.getenv("PATH") + ":/usr/sbin:/sbin").split(":"))
                .map(folder -> Path.of(folder, name))
                .filter(Files::isExecutable)
                .findFirst();
        require(found.isPresent(), name);
        return found.orElseThrow();
    }

    /** A Python that has pyarrow and fastparquet. */
    public static String python() {
        String python = System.getenv().getOrDefault("MPJ2PRV_TEST_PYTHON", "python3");
        Outcome found = Started.start(Product.ROOT, Map.of(), "env", python, "-c", "import pyarrow, fastparquet")
                .await();
        require(found.status() == 0, "pyarrow and fastparquet, in python3 or in MPJ2PRV_TEST_PYTHON");
        return python;
    }

    /** Returns the command that runs another in a private network, and ends all that it started. */
    public static List<String> privateNetwork() {
        program("ip");
        List<String> unshare =
                List.of(program("unshare").toString(), "--net", "--pid", "--fork", "--mount-proc", "--kill-child");
        require(
                isRoot()
                        && Started.start(Product.ROOT, Map.of(), unshare, "true")
                                        .await()
                                        .status()
                                == 0,
                "root, to make namespaces");
        return unshare;
    }

    private static void require(boolean present, String what) {
        if (!present) {
            String test = StackWalker.getInstance()
                    .walk(frames -> frames.filter(frame -> frame.getClassName().endsWith("Test"))
                            .findFirst())
                    .map(StackWalker.StackFrame::getFileName)
                    .orElse("a test");
            assertThat(System.getenv("MPJ2PRV_TEST_ALL"))
                    .as("%s needs %s", test, what)
                    .isNull();
            System.out.println("SKIPPED: " + test + " needs " + what);
            Assumptions.abort("needs " + what);
        }
    }
}
