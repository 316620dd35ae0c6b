package mpj2prv.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import mpj2prv.support.Product;
import mpj2prv.support.Recordings;
import org.junit.jupiter.api.Test;

/** Holds the source tree to the layout that the architecture page gives. */
class ArchitectureTest {
    private static final Path SOURCES = Product.ROOT.resolve("merger/src/main/java/mpj2prv");
    private static final Path INTERNAL = SOURCES.resolve("internal");
    private static final Pattern IMPORT = Pattern.compile("import (?:static )?mpj2prv\\.internal\\.([a-z.]+)\\.[A-Z]");
    private static final Map<String, Set<String>> MAY_USE = Map.ofEntries(
            Map.entry("runtime", Set.of()),
            Map.entry("trace", Set.of("runtime")),
            Map.entry("formats", Set.of("runtime", "trace")),
            Map.entry("merge", Set.of("runtime", "trace", "formats")),
            Map.entry("analysis", Set.of("runtime", "trace")),
            Map.entry("cfg", Set.of("runtime", "trace")),
            Map.entry("edit", Set.of("runtime", "trace")),
            Map.entry("engine", Set.of("runtime", "trace", "formats", "merge", "edit", "analysis")),
            Map.entry("verify", Set.of("runtime", "trace", "formats")),
            Map.entry("timeline", Set.of("runtime", "trace", "formats", "analysis", "cfg")),
            Map.entry(
                    "cli",
                    Set.of(
                            "runtime",
                            "trace",
                            "formats",
                            "merge",
                            "edit",
                            "engine",
                            "analysis",
                            "verify",
                            "cfg",
                            "timeline")));

    /** For each package, the others that it imports. */
    private static Map<String, Set<String>> uses() throws IOException {
        Map<String, Set<String>> uses = new TreeMap<>();
        for (Path file : Recordings.files(INTERNAL, ".java")) {
            String user = INTERNAL.relativize(file.getParent()).toString().replace('/', '.');
            Set<String> used = uses.computeIfAbsent(user, any -> new TreeSet<>());
            IMPORT.matcher(Files.readString(file)).results().forEach(found -> used.add(found.group(1)));
            used.remove(user);
        }
        return uses;
    }

    private static String groupOf(String name) {
        return name.split("\\.", 2)[0];
    }

    @Test
    void groupsUseOnlyThoseBelowThem() throws IOException {
        uses().forEach((user, used) -> assertThat(used)
                .as("what %s uses", user)
                .map(ArchitectureTest::groupOf)
                .allMatch(group -> group.equals(groupOf(user))
                        || MAY_USE.get(groupOf(user)).contains(group)));
    }

    @Test
    void noPackagesFormACircle() throws IOException {
        Map<String, Set<String>> left = uses();
        for (int round = left.size(); round > 0; round--) {
            Set<String> names = Set.copyOf(left.keySet());
            left.values().removeIf(used -> used.stream().noneMatch(names::contains));
        }
        assertThat(left).isEmpty();
    }

    @Test
    void onlyMainLiesOutsideInternal() throws IOException {
        assertThat(Recordings.files(SOURCES, ".java"))
                .filteredOn(file -> !file.startsWith(INTERNAL))
                .containsExactly(SOURCES.resolve("Main.java"));
    }

    @Test
    void noTwoClassesShareAName() throws IOException {
        assertThat(Recordings.files(SOURCES, ".java"))
                .map(file -> file.getFileName().toString())
                .filteredOn(name -> !name.equals("package-info.java"))
                .doesNotHaveDuplicates();
    }
}
