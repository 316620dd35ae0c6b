package mpj2prv.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import mpj2prv.support.Product;
import org.junit.jupiter.api.Test;

/** The JVM ignores a hint that names nothing, so a renaming would only show as a slower merge. */
class JitHintsTest {
    private static boolean namesCode(String pattern) {
        String[] parts = pattern.split("::");
        try {
            Class<?> type =
                    Class.forName(parts[0].replace(".*", ".package-info").replace("*", ""));
            return parts[1].equals("*")
                    || Arrays.stream(type.getDeclaredMethods())
                            .anyMatch(method -> method.getName().matches(parts[1].replace("*", ".*")));
        } catch (ClassNotFoundException e) {
            return false;
        }
    }

    @Test
    void everyHintNamesCodeThatExists() throws IOException {
        assertThat(Files.readAllLines(Product.LAUNCHER.resolveSibling("jit-hints")))
                .filteredOn(line -> line.contains(" mpj2prv."))
                .isNotEmpty()
                .allMatch(line -> namesCode(line.split(" ")[1]));
    }
}
