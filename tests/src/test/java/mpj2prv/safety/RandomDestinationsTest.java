package mpj2prv.safety;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import mpj2prv.internal.runtime.os.Folders;
import mpj2prv.support.Disk;
import mpj2prv.support.Outcome;
import mpj2prv.support.Product;
import mpj2prv.support.Recordings;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs writing commands into a folder of inputs, other traces, links and unrelated files, all under a few names so that
 * they collide. Whatever the status, nothing may be lost but an earlier output of the same kind at the same place.
 */
class RandomDestinationsTest {
    private static final List<String> BASES = List.of("a", "b", "sub/a", "here/a", "linked/a");
    private static final List<String> ENDINGS = List.of(
            ".prv",
            ".prv.gz",
            ".pcf",
            ".row",
            ".parquet",
            ".pftrace",
            ".pftrace.gz",
            ".json",
            ".svg",
            ".html",
            ".png",
            ".prv.index");
    private static final List<String> TABLES = List.of("threads.csv", "by-call.csv", "by-7.csv", "sub/states.csv");

    /** What a file holds, and the ending of the kind of output that it is, or "mine". */
    private record Content(String kind, byte[] bytes) {}

    @TempDir
    Path folder;

    private Random random;
    private Path run;
    private int written;

    /** By real path. */
    private Map<Path, Content> known = new HashMap<>();

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private Path anyName() {
        return folder.resolve(random.nextInt(6) == 0 ? pick(TABLES) : pick(BASES) + pick(ENDINGS));
    }

    private Path name(String... endings) {
        return folder.resolve(pick(BASES) + pick(List.of(endings)));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void nothingIsLostButAnEarlierOutputOfTheSameKind(int seed) throws IOException {
        random = new Random(seed * 7919L);
        folder = folder.toRealPath();
        Files.createDirectory(folder.resolve("sub"));
        Files.createSymbolicLink(folder.resolve("here"), Path.of("."));
        Files.createSymbolicLink(folder.resolve("linked"), Path.of("sub"));
        run = RacingMerges.run(folder, 1);
        learn("mine");
        int done = 0;
        for (int step = 0; step < 30; step++) {
            addSomething();
            done += runACommand() == 0 ? 1 : 0;
        }
        assertThat(done).as("commands that succeeded").isPositive();
    }

    static IntStream seeds() {
        return IntStream.range(0, Integer.parseInt(System.getenv().getOrDefault("MPJ2PRV_FOLDERS", "24")));
    }

    private void addSomething() throws IOException {
        Path path = anyName();
        Path other = anyName();
        if (Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
            return;
        }
        switch (random.nextInt(6)) {
            case 0 -> Files.createSymbolicLink(path, other);
            case 1 -> {
                if (Files.isRegularFile(other)) {
                    Files.createLink(path, other.toRealPath());
                    known.put(path.toRealPath(), known.get(other.toRealPath()));
                }
            }
            case 2 -> {
                // Beside a trace, a file of these names is that trace's, whatever it holds.
                boolean isSideFile = path.toString().matches(".*\\.(pcf|row)");
                Files.writeString(path, "mine " + ++written);
                learn(isSideFile ? "side file" : "mine");
            }
            default -> {}
        }
    }

    private int runACommand() throws IOException {
        List<Path> traces = known.keySet().stream()
                .filter(path ->
                        known.get(path).kind.equals(".prv") && path.toString().matches(".*\\.prv(\\.gz)?"))
                .sorted()
                .toList();
        Path input = traces.isEmpty() || random.nextBoolean() ? run : pick(traces);
        List<Object> command = new ArrayList<>();
        Map<Path, String> mayReplace = new HashMap<>();
        switch (random.nextInt(6)) {
            case 0 -> {
                Path tables = folder.resolve(pick(List.of(".", "sub", "linked")));
                command.addAll(List.of("report", input, "-csv", tables, "-by", pick(List.of("7", "call"))));
                for (String name : Folders.names(tables)) {
                    allow(mayReplace, tables.resolve(name), ".csv");
                }
            }
            case 1 -> {
                Path figure = name(".svg", ".html", ".png");
                command.addAll(List.of("view", input, "-o", figure));
                allow(mayReplace, figure, kindOf(figure));
                allow(mayReplace, Path.of(input + ".index"), ".index");
            }
            default -> addMerge(input, command, mayReplace);
        }
        Map<Path, byte[]> labels = labelsOf(traces);
        List<Path> inputs = Stream.of(input, Disk.beside(input, ".pcf"), Disk.beside(input, ".row"))
                .filter(Files::isRegularFile)
                .toList();
        for (Path file : inputs) {
            mayReplace.remove(file.toRealPath());
        }
        // Each command gets a date of its own, so that no two traces are alike.
        Map<String, String> environment = Map.of(
                "SOURCE_DATE_EPOCH",
                "" + 60 * ++written,
                "XDG_CACHE_HOME",
                folder.resolve("cache").toString());
        Outcome outcome = Product.runWith(environment, command);
        assertThat(outcome.err()).as("%s", command).doesNotContain("internal error");

        Map<Path, Content> before = known;
        learn(null);
        before.forEach((path, content) -> {
            boolean stays = known.containsKey(path) && Arrays.equals(known.get(path).bytes, content.bytes);
            boolean moved = known.entrySet().stream()
                    .anyMatch(now -> !before.containsKey(now.getKey())
                            && outcome.err().contains(" is now ")
                            && Arrays.equals(now.getValue().bytes, content.bytes));
            boolean replaceable = content.kind.equals(mayReplace.get(path))
                    && (outcome.status() == 0 || content.kind.equals(".index"));
            assertThat(stays || moved || replaceable || content.bytes.length == 0)
                    .as("%s keeps %s (%s): %s", command, path, content.kind, outcome.err())
                    .isTrue();
        });
        assertOwnLabels(labels, before, command);
        return outcome.status();
    }

    private void addMerge(Path input, List<Object> command, Map<Path, String> mayReplace) throws IOException {
        Path output = name(".prv", ".prv", ".prv.gz", ".prv.gz", ".parquet", ".pftrace", ".pftrace.gz");
        boolean isOther = input.equals(run) && random.nextBoolean();
        command.addAll(List.of(isOther ? Product.ROOT.resolve("tests/traces/halo") : input, "-o", output));
        command.add(pick(
                List.of(List.of(), List.of(), List.of("-tasks", 1), List.of("-repair-clocks"), List.of("-np", 2))));
        if (random.nextInt(6) == 0) {
            command.add("-no-trace-overwrite");
        } else {
            allow(mayReplace, output, kindOf(output));
        }
        Path real = output;
        for (int links = 0; links < 9 && Files.isSymbolicLink(real); links++) {
            real = real.resolveSibling(Files.readSymbolicLink(real));
        }
        for (Path trace : kindOf(output).equals(".prv") ? List.of(output, real) : List.<Path>of()) {
            allow(mayReplace, Disk.beside(trace, ".pcf"), "side file");
            allow(mayReplace, Disk.beside(trace, ".row"), "side file");
        }
        if (random.nextInt(3) == 0) {
            Path statistics = random.nextBoolean() ? name(".json") : anyName();
            command.addAll(List.of("-stats", statistics));
            allow(mayReplace, statistics, ".json");
        }
    }

    private void allow(Map<Path, String> mayReplace, Path name, String kind) throws IOException {
        if (Files.exists(name) && (kind.equals(".parquet") || !Files.isDirectory(name))) {
            for (Path file : Recordings.files(name.toRealPath(), "")) {
                mayReplace.putIfAbsent(file, kind);
            }
            // A hard link of another kind's name is still an output of its own kind.
            mayReplace.computeIfPresent(
                    name.toRealPath(), (path, other) -> known.get(path).kind.equals(kind) ? kind : other);
        }
    }

    private Map<Path, byte[]> labelsOf(List<Path> traces) throws IOException {
        Map<Path, byte[]> labels = new HashMap<>();
        for (Path trace : traces) {
            if (Files.isRegularFile(Disk.beside(trace, ".pcf"), LinkOption.NOFOLLOW_LINKS)) {
                labels.put(trace, Files.readAllBytes(Disk.beside(trace, ".pcf")));
            }
        }
        return labels;
    }

    /** A trace that is still there, under its name or a new one, has the labels that it had. */
    private void assertOwnLabels(Map<Path, byte[]> labels, Map<Path, Content> before, List<Object> command) {
        labels.forEach((trace, text) -> known.forEach((path, now) -> {
            boolean isSame = Arrays.equals(now.bytes, before.get(trace).bytes)
                    && (path.equals(trace) || (!before.containsKey(path) && !known.containsKey(trace)));
            if (isSame) {
                assertThat(Disk.beside(path, ".pcf")).as("%s", command).hasBinaryContent(text);
            }
        }));
    }

    private static String kindOf(Path output) {
        String name = output.toString().replaceFirst("\\.gz$", "");
        return name.substring(name.lastIndexOf('.'));
    }

    /** Takes stock. New files are of {@code kind}, or if that is null of the kind that they show. */
    private void learn(String kind) throws IOException {
        Map<Path, Content> now = new HashMap<>();
        for (Path file : Recordings.files(folder, "")) {
            if (!Files.isSymbolicLink(file) && !file.startsWith(folder.resolve("cache"))) {
                byte[] bytes = Files.readAllBytes(file);
                now.put(
                        file,
                        Stream.concat(Stream.ofNullable(known.get(file)), known.values().stream())
                                .filter(earlier -> Arrays.equals(earlier.bytes, bytes))
                                .findFirst()
                                .orElse(new Content(kind != null ? kind : kindOf(bytes), bytes)));
            }
        }
        known = now;
    }

    private static String kindOf(byte[] output) throws IOException {
        boolean packed = output.length > 0 && output[0] == 0x1f;
        String text = new String(
                packed ? new GZIPInputStream(new ByteArrayInputStream(output)).readAllBytes() : output, ISO_8859_1);
        return Map.of(
                        "#Paraver",
                        ".prv",
                        "PAR1",
                        ".parquet",
                        "\n\4P",
                        ".pftrace",
                        "{",
                        ".json",
                        "<?xml",
                        ".svg",
                        "<!doctype",
                        ".html",
                        "\u0089PNG",
                        ".png",
                        "MPJ2PRVI",
                        ".index")
                .entrySet()
                .stream()
                .filter(opening -> text.startsWith(opening.getKey()))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(text.matches("(?s)[a-z]+,.*") ? ".csv" : "side file");
    }
}
